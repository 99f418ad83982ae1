#include "base/parallel.h"
#include "four_samples.h"
#include "image/srgb.h"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <algorithm>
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

glm::vec3 in_steps(glm::vec3 light) {
    for (int channel = 0; channel < 3; ++channel) {
        const float place = std::sqrt(std::clamp(light[channel], 0.0F, 1.0F)) * step_entries;
        const auto entry = static_cast<int>(place);
        light[channel] = steps_by_root[entry] +
                         (steps_by_root[entry + 1] - steps_by_root[entry]) * (place - static_cast<float>(entry));
    }
    return light;
}

void for_each_chunk(std::size_t count, std::size_t chunk, const std::function<void(std::size_t, std::size_t)>& work) {
    parallel_for((count + chunk - 1) / chunk,
                 [&](std::size_t index) { work(index * chunk, std::min(count, (index + 1) * chunk)); });
}

// For each of four pixels, where its taps lie and which levels they read, as `mw_read` of shaders/sampler.glsl has it.
struct FourFootprints {
    Four u{};
    Four v{};
    Four along_u{};
    Four along_v{};
    Four taps{};
    Four lower_share{};
    FourLevels upper{};
    FourLevels lower{};

    // Lanes past the last probe repeat it.
    FourFootprints(const Surface& surface, std::span<const Probe> probes) {
        const Sampler& sampler = surface.sampler;
        const glm::vec2 extent = surface.window.value_or(UvWindow()).extent;
        const glm::vec2 texels =
            extent * glm::vec2(surface.levels.front()->size.width, surface.levels.front()->size.height);
        const int last_level = std::min(sampler.max_lod, static_cast<int>(surface.levels.size()) - 1);
        for (std::size_t lane = 0; lane < 4; ++lane) {
            const Probe& probe = probes[std::min(lane, probes.size() - 1)];
            const float along_x = glm::length(probe.dx * texels);
            const float along_y = glm::length(probe.dy * texels);
            const float major = std::max({along_x, along_y, 1e-6F});
            const float minor = std::max(std::min(along_x, along_y), 1.0F);
            taps[lane] = std::clamp(std::ceil(major / minor), 1.0F, static_cast<float>(sampler.aniso));
            const float level = std::clamp(std::log2(major / taps[lane]) + static_cast<float>(sampler.lod_bias), 0.0F,
                                           static_cast<float>(last_level));
            const auto whole = static_cast<int>(level);
            upper[lane] = surface.levels[whole].get();
            lower[lane] = surface.levels[std::min(whole + 1, last_level)].get();
            lower_share[lane] = level - static_cast<float>(whole);
            const glm::vec2 axis = (along_x > along_y ? probe.dx : probe.dy) * extent;
            u[lane] = probe.uv.x;
            v[lane] = probe.uv.y;
            along_u[lane] = axis.x;
            along_v[lane] = axis.y;
        }
        enter_window(surface.window, u, v);
    }

    [[nodiscard]] FourTexels read(Sampling sampling, const std::optional<UvWindow>& window) const {
        FourTexels sum{};
        const auto most_taps = static_cast<int>(std::max({taps[0], taps[1], taps[2], taps[3]}));
        for (int tap = 1; tap <= most_taps; ++tap) {
            const Four offset = tap_offset(static_cast<float>(tap), taps);
            const Four weight = taps >= static_cast<float>(tap) ? 1 / taps : 0;
            Four tap_u = u + along_u * offset;
            Four tap_v = v + along_v * offset;
            if (window && most_taps > 1) {
                tap_u = held_within(tap_u, window->origin.x, window->extent.x);
                tap_v = held_within(tap_v, window->origin.y, window->extent.y);
            }
            const FourTexels fine = filtered(upper, places_in(upper, tap_u, tap_v, sampling), sampling);
            const FourTexels coarse = filtered(lower, places_in(lower, tap_u, tap_v, sampling), sampling);
            for (std::size_t channel = 0; channel < sum.size(); ++channel) {
                sum[channel] += (fine[channel] + (coarse[channel] - fine[channel]) * lower_share) * weight;
            }
        }
        return sum;
    }
};

// A sunflower's seeds, as dense as the Gaussian is high, so that all have one weight.
struct GaussianSpiral {
    static constexpr std::size_t batch = 8;  // The count is a multiple of four times this.

    std::vector<std::array<Four, 2>> points;

    explicit GaussianSpiral(int count) : points(count / 4) {
        for (int seed = 0; seed < count; ++seed) {
            const double radius = Reference::sigma_pixels * std::sqrt(-2 * std::log(1 - (seed + 0.5) / count));
            const double angle = 2 * std::numbers::pi * std::numbers::phi * seed;
            points[seed / 4][0][seed % 4] = static_cast<float>(radius * std::cos(angle));
            points[seed / 4][1][seed % 4] = static_cast<float>(radius * std::sin(angle));
        }
    }

    [[nodiscard]] glm::vec3 mean_linear_rgb(const Surface& surface, const Probe& probe, float angle) const {
        const glm::vec2 first = probe.dx * std::cos(angle) + probe.dy * std::sin(angle);
        const glm::vec2 second = probe.dy * std::cos(angle) - probe.dx * std::sin(angle);
        const SampledLevel* level = surface.levels.front().get();
        const FourLevels top{level, level, level, level};
        const Sampler sampler = surface.sampler;
        FourColours sum{};
        // Two short loops in turn keep the processor busier than one long one.
        for (std::size_t start = 0; start < points.size(); start += batch) {
            std::array<FourPlaces, batch> places;
            for (std::size_t at = 0; at < batch; ++at) {
                const auto [x, y] = points[start + at];
                Four u = probe.uv.x + x * first.x + y * second.x;
                Four v = probe.uv.y + x * first.y + y * second.y;
                enter_window(surface.window, u, v);
                places[at] = places_in(top, u, v, sampler.sampling);
            }
            for (const FourPlaces& place : places) {
                const FourColours light = shaded(filtered(top, place, sampler.sampling), surface.shading,
                                                 static_cast<float>(sampler.alpha_cutoff));
                sum = {sum[0] + light[0], sum[1] + light[1], sum[2] + light[2]};
            }
        }
        const auto total = [](Four lanes) { return (lanes[0] + lanes[1]) + (lanes[2] + lanes[3]); };
        return glm::vec3(total(sum[0]), total(sum[1]), total(sum[2])) / static_cast<float>(4 * points.size());
    }
};

}  // namespace

DisplayColours drawn_by_gpu(const Surface& surface, std::span<const Probe> probes) {
    DisplayColours colours(probes.size());
    for_each_chunk(probes.size(), 1024, [&](std::size_t first, std::size_t end) {
        for (std::size_t at = first; at < end; at += 4) {
            const FourColours light =
                shaded(FourFootprints(surface, probes.subspan(at)).read(surface.sampler.sampling, surface.window),
                       surface.shading, static_cast<float>(surface.sampler.alpha_cutoff));
            for (std::size_t lane = 0; lane < std::min<std::size_t>(4, end - at); ++lane) {
                colours[at + lane] = in_steps({light[0][lane], light[1][lane], light[2][lane]});
            }
        }
    });
    return colours;
}

Reference::Reference(const Surface& surface, std::span<const Probe> probes, int effort, Progress& progress)
    : colours(probes.size()), noise(probes.size()) {
    // A footprint gets about this many samples for each texel in it, within these limits for each half.
    constexpr float samples_per_texel = 16;
    const std::array spirals{GaussianSpiral(64 * effort), GaussianSpiral(160 * effort), GaussianSpiral(384 * effort)};
    const float texels = static_cast<float>(surface.levels.front()->size.area());
    for_each_chunk(probes.size(), 128, [&](std::size_t first, std::size_t end) {
        for (std::size_t at = first; at < end; ++at) {
            const Probe& probe = probes[at];
            const float wanted =
                samples_per_texel * texels * std::abs(probe.dx.x * probe.dy.y - probe.dx.y * probe.dy.x);
            const GaussianSpiral& spiral = spirals.at(wanted < 128 ? 0 : (wanted < 512 ? 1 : 2));
            const auto half = [&](double irrational) {
                return spiral.mean_linear_rgb(
                    surface, probe,
                    static_cast<float>(2 * std::numbers::pi * glm::fract(static_cast<double>(at) * irrational)));
            };
            const glm::vec3 one = half(std::numbers::e);
            const glm::vec3 other = half(std::numbers::ln2);
            // The screen's curve darkens a noisy mean, and each half twice as much, which cancels it here.
            colours[at] = 2.0F * in_steps((one + other) / 2.0F) - (in_steps(one) + in_steps(other)) / 2.0F;
            noise[at] = (in_steps(one) - in_steps(other)) / 2.0F;
        }
        progress.advance(end - first);
    });
}

}  // namespace mipwright
