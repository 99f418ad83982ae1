#pragma once

#include "base/progress.h"
#include "sampling/sampler.h"
#include "sampling/shading.h"

#include <glm/vec2.hpp>
#include <glm/vec4.hpp>

#include <algorithm>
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

    [[nodiscard]] glm::vec4 at(int x, int y) const;

    Size size;
    Edges edges;
    std::shared_ptr<std::uint8_t> texels;
};

// The part of an image that a block's face shows.
struct UvWindow {
    glm::vec2 origin{0};
    glm::vec2 extent{1};
    Edges edges;  // Our filter wraps where they repeat.

    bool operator==(const UvWindow&) const = default;
};

struct Surface;

// Linear colour times the share of the pixel that is covered, and that share.
using LinearColours = std::vector<glm::vec4>;
// R, G and B as a screen shows them, in steps from 0 to 255.
using DisplayColours = std::vector<glm::vec3>;

// A real GPU's sampler. Safe to share between threads.
class Driver {
public:
    virtual ~Driver() = default;

    [[nodiscard]] virtual std::string name() const = 0;
    // What the sampler gives for each pixel, before any shading.
    [[nodiscard]] virtual std::vector<glm::vec4> filtered(const Surface& surface, std::span<const Probe> probes) = 0;
};

// Who does the reading. By default, a model of the OpenGL specification and its example of anisotropic filtering.
struct Gpu {
    std::shared_ptr<Driver> driver;
    bool weights_an_ellipse = false;  // A model of the other usual kind of anisotropic filtering, which is Mesa's.

    bool operator==(const Gpu&) const = default;
};

// What lies on the ground. With a window, that part repeats, and every tap is held inside it.
struct Surface {
    std::vector<std::shared_ptr<const SampledLevel>> levels;
    std::optional<UvWindow> window;
    Shading shading;
    Sampler sampler;
    Gpu gpu;

    // The last that the sampler may read.
    [[nodiscard]] int last_level() const { return std::min(sampler.max_lod, static_cast<int>(levels.size()) - 1); }
};

[[nodiscard]] LinearColours drawn_by_gpu(const Surface& surface, std::span<const Probe> probes);
[[nodiscard]] DisplayColours displayed(const LinearColours& colours, glm::vec3 background);

}  // namespace mipwright
