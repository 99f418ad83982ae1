#pragma once

#include "sampling/surface.h"

namespace mipwright {

struct DisplayedReference {
    DisplayColours colours;
    // Half the difference between two independent halves of the samples, which is as large as their mean's own error.
    DisplayColours noise;
};

// Each texel's share in each pixel of the reference. Small tiles of one size can all use the same.
class TexelWeights {
public:
    // Whether the surface is such a tile, and shading its texels first gives the same as shading its samples.
    [[nodiscard]] static bool serve(const Surface& surface);

    // They depend on the surface's size, edges, sampling and whether it has a window, and not on its texels.
    TexelWeights(const Surface& surface, std::span<const Probe> probes);

    [[nodiscard]] LinearColours applied_to(const Surface& surface) const;

private:
    struct Share {
        std::uint32_t texel;
        float weight;
    };

    std::vector<std::vector<Share>> pixels_;
};

// What a GPU should draw: level 0 alone, through a Gaussian filter of half a pixel.
struct Reference {
    static constexpr float sigma_pixels = 0.5F;

    // By sampling. `effort` multiplies the samples. Advances `progress` by the probes done.
    Reference(const Surface& surface, std::span<const Probe> probes, int effort, Progress& progress);
    // Without noise.
    Reference(const Surface& surface, const TexelWeights& weights) : halves{weights.applied_to(surface), {}} {}

    [[nodiscard]] LinearColours mean() const;
    [[nodiscard]] DisplayedReference over(glm::vec3 background) const;

    std::array<LinearColours, 2> halves;  // The second is empty where the first has no noise.
};

}  // namespace mipwright
