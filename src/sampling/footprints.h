#pragma once

#include "four_samples.h"

#include <glm/geometric.hpp>

#include <algorithm>

namespace mipwright {

// For each of four pixels, where its taps lie and which levels they read, as the plain sampler of shaders/sampler.glsl
// has it.
struct PlainFootprints {
    Four u{};
    Four v{};
    Four along_u{};
    Four along_v{};
    Four taps{};
    Four lower_share{};
    FourLevels upper{};
    FourLevels lower{};

    // Lanes past the last probe repeat it.
    PlainFootprints(const Surface& surface, std::span<const Probe> probes) {
        const Sampler& sampler = surface.sampler;
        const glm::vec2 extent = surface.window.value_or(UvWindow()).extent;
        const glm::vec2 texels =
            extent * glm::vec2(surface.levels.front()->size.width, surface.levels.front()->size.height);
        const int last_level = surface.last_level();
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

// Lanes past the last probe repeat it. In a window, UVs run from 0 to 1 across it.
struct FourProbes {
    std::array<Four, 2> uv{};
    std::array<Four, 2> dx{};
    std::array<Four, 2> dy{};

    FourProbes(std::span<const Probe> probes, bool in_window) {
        for (std::size_t lane = 0; lane < 4; ++lane) {
            const Probe& probe = probes[std::min(lane, probes.size() - 1)];
            for (int way = 0; way < 2; ++way) {
                uv[way][lane] = probe.uv[way];
                dx[way][lane] = probe.dx[way];
                dy[way][lane] = probe.dy[way];
            }
        }
        if (in_window) {
            uv = {uv[0] - floor_of(uv[0]), uv[1] - floor_of(uv[1])};
        }
    }
};

// shaders/filter.glsl for four pixels, line for line. Its comments say why.
class GaussianFilter {
public:
    GaussianFilter(const Surface& surface, int reads)
        : surface_(surface), reads_(static_cast<float>(reads)), spread_(1.1F + 0.42F * std::log2(reads_)),
          size_(surface.levels.front()->size.width, surface.levels.front()->size.height),
          corner_(surface.window.value_or(UvWindow()).origin * size_),
          extent_(surface.window.value_or(UvWindow()).extent * size_), last_level_(surface.last_level()) {
        for (int count = 1; count <= reads; ++count) {
            for (int index = 0; index < count; ++index) {
                const float along = (static_cast<float>(index) + 0.5F) / static_cast<float>(count) - 0.5F;
                weights_[count][index] = std::exp(-2 * spread_ * spread_ * along * along);
            }
        }
    }

    [[nodiscard]] FourTexels read(const FourProbes& probes) const {
        const Plan plan = plan_for(probes);
        const bool by_alpha = surface_.shading.weights_by_alpha();
        const FourInts counts = __builtin_convertvector(plan.count, FourInts);
        const bool blends_levels =
            plan.lower_share[0] + plan.lower_share[1] + plan.lower_share[2] + plan.lower_share[3] > 0;
        FourTexels sum{};
        Four total_shown{};
        Four total_weight{};
        Four side = plan.side;
        for (int index = 0; index < std::max({counts[0], counts[1], counts[2], counts[3]}); ++index, side = -side) {
            const Four along = ((static_cast<float>(index) + 0.5F) / plan.count - 0.5F) * plan.span;
            const Four u = placed(plan, 0, probes.uv[0] * extent_.x + plan.axis[0] * along - plan.axis[1] * side);
            const Four v = placed(plan, 1, probes.uv[1] * extent_.y + plan.axis[1] * along + plan.axis[0] * side);
            FourTexels texel = filtered(plan.upper, places_in(plan.upper, u, v, Sampling::Linear), Sampling::Linear);
            if (blends_levels) {
                const FourTexels coarse =
                    filtered(plan.lower, places_in(plan.lower, u, v, Sampling::Linear), Sampling::Linear);
                for (std::size_t channel = 0; channel < texel.size(); ++channel) {
                    texel[channel] += (coarse[channel] - texel[channel]) * plan.lower_share;
                }
            }
            const Four weight{weights_[counts[0]][index], weights_[counts[1]][index], weights_[counts[2]][index],
                              weights_[counts[3]][index]};
            const Four shown = by_alpha ? weight * (texel[3] + 0.001F) : weight;
            sum = {sum[0] + texel[0] * shown, sum[1] + texel[1] * shown, sum[2] + texel[2] * shown,
                   sum[3] + texel[3] * weight};
            total_shown += shown;
            total_weight += weight;
        }
        return {sum[0] / total_shown, sum[1] / total_shown, sum[2] / total_shown, sum[3] / total_weight};
    }

    // shaders/cutout.glsl.
    [[nodiscard]] Four dithered_share(const FourProbes& probes, Four alpha, Four noise) const {
        const Sampler& sampler = surface_.sampler;
        const auto squared_length = [&](const std::array<Four, 2>& step) {
            return step[0] * step[0] * (extent_.x * extent_.x) + step[1] * step[1] * (extent_.y * extent_.y);
        };
        const Four texels = root_of(larger(squared_length(probes.dx), squared_length(probes.dy)));
        const Four wanted = !sampler.multisample  ? 1.5F * texels - 0.5F
                            : has_square_texels() ? at_least(texels, 0.5F)
                                                  : 1.5F * texels;
        const Four softness = within(wanted, Four{} + 0.001F, Four{} + 1);
        const auto cutoff = static_cast<float>(sampler.alpha_cutoff);
        const Four cover = within((alpha - cutoff) / softness + 0.5F + (cutoff - 0.5F) * softness, Four{}, Four{} + 1);
        const Four steps = !sampler.multisample ? Four{} + 1 : (cover > 0.625F && texels > 1 ? Four{} + 2 : 4);
        return floor_of(cover * steps + 0.005F + 0.99F * noise) / steps;
    }

private:
    struct Plan {
        std::array<Four, 2> axis;
        std::array<Four, 2> ramp;
        Four span;
        Four side;
        Four count;
        Four margin;
        Four lower_share;
        FourLevels upper;
        FourLevels lower;
    };

    [[nodiscard]] static Four larger(Four one, Four other) { return one > other ? one : other; }
    [[nodiscard]] bool has_square_texels() const { return surface_.sampler.sampling == Sampling::Nearest; }

    [[nodiscard]] Plan plan_for(const FourProbes& probes) const {
        const Sampler& sampler = surface_.sampler;
        const std::array gu{probes.dx[0] * extent_.x, probes.dy[0] * extent_.x};
        const std::array gv{probes.dx[1] * extent_.y, probes.dy[1] * extent_.y};
        const Four across = gu[0] * gu[0] + gu[1] * gu[1];
        const Four down = gv[0] * gv[0] + gv[1] * gv[1];
        const Four mean = 0.5F * (across + down) + 1e-8F;
        const Four lean = 0.5F * (across - down) + 0.001F * mean;
        const Four skew = gu[0] * gv[0] + gu[1] * gv[1];
        const Four stretch = root_of(lean * lean + skew * skew);
        const Four major = root_of(mean + stretch);
        const Four area = gu[0] * gv[1] - gu[1] * gv[0];
        const Four minor = within(larger(area, -area) / major, Four{}, major);
        const std::array way{lean < 0 ? skew : lean + stretch + 0.0001F * mean, lean < 0 ? stretch - lean : skew};
        const Four length = root_of(way[0] * way[0] + way[1] * way[1]);

        Plan plan{.axis = {way[0] / length, way[1] / length}};
        const Four own = has_square_texels() ? 0.4F * within(3 * minor * minor, Four{}, Four{} + 1) : Four{} + 0.15F;
        plan.span = spread_ * root_of(at_least(major * major - own, 0));
        Four width = at_least(minor, 1);
        const Four level_width = within(width * bias_factor_, Four{}, Four{} + std::ldexp(1.0F, sampler.max_lod));
        plan.count = major < 0.4F || level_width >= std::max(extent_.x, extent_.y)
                         ? 1
                         : within(-floor_of(-3 * plan.span / width), Four{} + 1, Four{} + reads_);
        width = larger(width, 0.75F * plan.span / plan.count);
        plan.side = plan.count > 2.5F ? 0.55F * root_of(at_least(minor * minor - width * width + 1 - own, 0)) : 0;
        Four level{};
        for (int lane = 0; lane < 4; ++lane) {
            level[lane] = std::clamp(std::log2(width[lane] * bias_factor_), 0.0F, static_cast<float>(last_level_));
            const auto whole = static_cast<int>(level[lane]);
            plan.lower_share[lane] = level[lane] - static_cast<float>(whole);
            plan.upper[lane] = surface_.levels[whole].get();
            plan.lower[lane] = surface_.levels[std::min(whole + 1, last_level_)].get();
            const int coarsest = whole + (plan.lower_share[lane] > 0 ? 1 : 0);
            plan.margin[lane] = static_cast<float>(
                std::max(sampler.containment.texel_reach * (1 << coarsest) - sampler.containment.gutter, 0x1p-7));
        }
        for (int way_index = 0; way_index < 2; ++way_index) {
            const Four part = plan.axis[way_index] * plan.axis[way_index] / (plan.count * plan.count);
            plan.ramp[way_index] =
                within(1.65F * root_of(minor * minor + part * (major * major - minor * minor)) + level, Four{} + 0.001F,
                       Four{} + 1);
        }
        return plan;
    }

    // From texels past the cell's corner to UVs, along one axis.
    [[nodiscard, gnu::always_inline]] Four placed(const Plan& plan, int way, Four at) const {
        const float extent = extent_[way];
        const bool is_seamless =
            surface_.window && (way == 0 ? surface_.window->edges.across : surface_.window->edges.down) == Wrap::Repeat;
        if (surface_.window) {
            at = corner_[way] + extent * folded(at * (1 / extent), is_seamless ? Wrap::Repeat : Wrap::Mirror);
        }
        if (has_square_texels()) {
            const Four edge = floor_of(at + 0.5F);
            at = edge + within((at - edge) / plan.ramp[way], Four{} - 0.5F, Four{} + 0.5F);
        }
        if (surface_.window) {
            const bool is_free = is_seamless && surface_.sampler.containment.layers_repeat;
            const Four margin = is_free ? Four{} : within(plan.margin, Four{}, Four{} + extent / 2);
            at = within(at, corner_[way] + margin, corner_[way] + extent - margin);
        }
        return at * (1 / size_[way]);
    }

    const Surface& surface_;
    float reads_;
    float spread_;
    float bias_factor_ = static_cast<float>(std::exp2(surface_.sampler.lod_bias));
    glm::vec2 size_;
    glm::vec2 corner_;
    glm::vec2 extent_;
    int last_level_;
    std::array<std::array<float, most_reads>, most_reads + 1> weights_{};  // For each count of reads.
};

}  // namespace mipwright
