#pragma once

#include "base/progress.h"
#include "sampling/sampler.h"
#include "sampling/shading.h"

#include <glm/vec2.hpp>

#include <memory>
#include <span>

namespace mipwright {

// One pixel's footprint: where its centre falls in the image, and how far the next pixels across and down do.
struct Probe {
    glm::vec2 uv{};
    glm::vec2 dx{};
    glm::vec2 dy{};
};

// A level as the sampler reads it: decoded as a GPU does before it filters, and with a border of one texel.
class SampledLevel {
public:
    // A float without a sign, with 5 bits of exponent and 11 of mantissa. Its 0 stands for `least`.
    using Texel = std::array<std::uint16_t, 4>;
    static constexpr float least = 0x1p-17F;
    static constexpr float unit = 0x1p14F;

    SampledLevel(const Image& image, ColourSpace space, Edges beyond, const Shading& shading);

    Size size;
    Edges edges;
    std::shared_ptr<std::uint8_t> texels;
};

// The part of an image that a block's face shows.
struct UvWindow {
    glm::vec2 origin{0};
    glm::vec2 extent{1};
};

// What lies on the ground. With a window, that part repeats, and every tap is held inside it.
struct Surface {
    std::vector<std::shared_ptr<const SampledLevel>> levels;
    std::optional<UvWindow> window;
    Shading shading;
    Sampler sampler;
};

// R, G and B as a screen shows them, in steps from 0 to 255.
using DisplayColours = std::vector<glm::vec3>;

// What a GPU draws, by the rules and the example of anisotropic filtering in the OpenGL specification.
[[nodiscard]] DisplayColours drawn_by_gpu(const Surface& surface, std::span<const Probe> probes);

// What it should draw: level 0 alone, through a Gaussian filter of half a pixel.
struct Reference {
    static constexpr float sigma_pixels = 0.5F;

    // `effort` multiplies the samples. Advances `progress` by the probes done.
    Reference(const Surface& surface, std::span<const Probe> probes, int effort, Progress& progress);

    DisplayColours colours;
    // Half the difference between two independent halves of the samples, which is as large as their mean's own error.
    DisplayColours noise;
};

}  // namespace mipwright
