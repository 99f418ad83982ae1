#include "base/parallel.h"
#include "elliptical.h"
#include "footprints.h"
#include "image/srgb.h"

#include <glm/common.hpp>

#include <numbers>

namespace mipwright {
namespace {

// Over the root of light the curve is nearly straight, so a short table serves.
constexpr int step_entries = 1024;
const std::vector<float> steps_by_root = [] {
    std::vector<float> steps(step_entries + 2);
    for (std::size_t entry = 0; entry < steps.size(); ++entry) {
        steps[entry] = static_cast<float>(255 * linear_to_srgb(std::pow(static_cast<double>(entry) / step_entries, 2)));
    }
    return steps;
}();

glm::vec3 in_steps(glm::vec3 rgb) {
    for (int channel = 0; channel < 3; ++channel) {
        const float place = std::sqrt(std::clamp(rgb[channel], 0.0F, 1.0F)) * step_entries;
        const auto entry = static_cast<int>(place);
        rgb[channel] = steps_by_root[entry] +
                       (steps_by_root[entry + 1] - steps_by_root[entry]) * (place - static_cast<float>(entry));
    }
    return rgb;
}

// Spreads evenly over any run of pixels, as the shader's does.
Four dither_from(std::size_t first) {
    const auto start = static_cast<float>(glm::fract(static_cast<double>(first) * std::numbers::phi));
    const Four noise = start + Four{0, 1, 2, 3} * std::numbers::phi_v<float>;
    return noise - floor_of(noise);
}

FourTexels four_of(std::span<const glm::vec4> texels) {
    FourTexels four{};
    for (std::size_t lane = 0; lane < std::min<std::size_t>(4, texels.size()); ++lane) {
        for (int channel = 0; channel < 4; ++channel) {
            four[channel][lane] = texels[lane][channel];
        }
    }
    return four;
}

}  // namespace

DisplayColours displayed(const LinearColours& colours, glm::vec3 background) {
    DisplayColours steps(colours.size());
    for (std::size_t at = 0; at < colours.size(); ++at) {
        steps[at] = in_steps(glm::vec3(colours[at]) + background * (1 - colours[at].a));
    }
    return steps;
}

LinearColours drawn_by_gpu(const Surface& surface, std::span<const Probe> probes) {
    const Sampler& sampler = surface.sampler;
    const Gpu& gpu = surface.gpu;
    const bool is_elliptical = gpu.weights_an_ellipse && sampler.reads == 0;
    const GaussianFilter filter(surface, std::max(sampler.reads, 1));
    const bool dithers = sampler.reads > 0 && is_cut_out(surface.shading.alpha_mode);
    LinearColours colours = gpu.driver ? gpu.driver->filtered(surface, probes) : LinearColours(probes.size());
    for_each_chunk(probes.size(), 1024, [&](std::size_t first, std::size_t end) {
        for (std::size_t at = first; is_elliptical && at < end; ++at) {
            colours[at] = elliptical_average(surface, probes[at]);
        }
        for (std::size_t at = first; at < end; at += 4) {
            const FourProbes four(probes.subspan(at), surface.window.has_value());
            const FourTexels texels =
                gpu.driver || is_elliptical ? four_of(std::span(colours).subspan(at))
                : sampler.reads > 0
                    ? filter.read(four)
                    : PlainFootprints(surface, probes.subspan(at)).read(sampler.sampling, surface.window);
            const Four share =
                dithers ? filter.dithered_share(four, texels[3], dither_from(at))
                        : share_of(texels[3], surface.shading.alpha_mode, static_cast<float>(sampler.alpha_cutoff));
            const FourTexels shown = shaded(texels, surface.shading, share);
            for (std::size_t lane = 0; lane < std::min<std::size_t>(4, end - at); ++lane) {
                colours[at + lane] = {shown[0][lane], shown[1][lane], shown[2][lane], shown[3][lane]};
            }
        }
    });
    return colours;
}

}  // namespace mipwright
