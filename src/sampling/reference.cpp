#include "sampling/reference.h"

#include "base/parallel.h"
#include "four_samples.h"

#include <glm/common.hpp>

#include <algorithm>
#include <bit>
#include <numbers>
#include <numeric>

namespace mipwright {
namespace {

// Our filter draws both kinds of cut-out as an alpha test with endless samples would.
[[gnu::always_inline]] inline FourTexels true_colours(const FourTexels& texels, const Surface& surface) {
    const AlphaMode mode = surface.sampler.reads > 0 && is_cut_out(surface.shading.alpha_mode)
                               ? AlphaMode::Cutout
                               : surface.shading.alpha_mode;
    return shaded(texels, surface.shading, share_of(texels[3], mode, static_cast<float>(surface.sampler.alpha_cutoff)));
}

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

    [[nodiscard]] glm::vec4 mean_of(const Surface& surface, const Probe& probe, float angle) const {
        const glm::vec2 first = probe.dx * std::cos(angle) + probe.dy * std::sin(angle);
        const glm::vec2 second = probe.dy * std::cos(angle) - probe.dx * std::sin(angle);
        const SampledLevel* level = surface.levels.front().get();
        const FourLevels top{level, level, level, level};
        const Sampler sampler = surface.sampler;
        FourTexels sum{};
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
                const FourTexels shown = true_colours(filtered(top, place, sampler.sampling), surface);
                sum = {sum[0] + shown[0], sum[1] + shown[1], sum[2] + shown[2], sum[3] + shown[3]};
            }
        }
        const auto total = [](Four lanes) { return (lanes[0] + lanes[1]) + (lanes[2] + lanes[3]); };
        return glm::vec4(total(sum[0]), total(sum[1]), total(sum[2]), total(sum[3])) /
               static_cast<float>(4 * points.size());
    }
};

// The texels that a point along one axis reads, and the second one's share.
struct AxisRead {
    int first;
    int second;
    float share;
};

AxisRead read_at(double place, int side, Wrap wrap, const Surface& surface) {
    place = surface.window ? place - side * std::floor(place / side) : place;
    if (surface.sampler.sampling == Sampling::Nearest) {
        const int texel = wrapped(static_cast<int>(std::floor(place)), side, wrap);
        return {texel, texel, 0};
    }
    const auto before = static_cast<int>(std::floor(place - 0.5));
    return {wrapped(before, side, wrap), wrapped(before + 1, side, wrap), static_cast<float>(place - 0.5 - before)};
}

// Sums the pixel's Gaussian over a grid that is fine against it. Each point stands for a box or a tent round it, whose
// variance joins the Gaussian's.
std::vector<float> dense_weights(const Surface& surface, const Probe& probe) {
    constexpr double reach = 3.7;  // In standard deviations.
    const SampledLevel& top = *surface.levels.front();
    const int side = top.size.width;
    const bool is_nearest = surface.sampler.sampling == Sampling::Nearest;
    const glm::dvec2 dx = glm::dvec2(probe.dx) * (Reference::sigma_pixels * 1.0 * side);
    const glm::dvec2 dy = glm::dvec2(probe.dy) * (Reference::sigma_pixels * 1.0 * side);
    const double least_sigma =
        std::abs(dx.x * dy.y - dx.y * dy.x) / std::hypot(std::hypot(dx.x, dx.y), std::hypot(dy.x, dy.y));
    const int steps = least_sigma < 0.6 ? 3 : (least_sigma < 1.2 && !is_nearest ? 3 : 1);
    const double offset = is_nearest ? 0.5 : 0.5 * steps;
    const double own_variance = is_nearest ? 1.0 / 12 : 1.0 / 6;
    // In units of the grid.
    const glm::dvec2 centre = glm::dvec2(probe.uv) * (1.0 * side * steps) - offset;
    const double across = (dx.x * dx.x + dy.x * dy.x) * steps * steps + own_variance;
    const double down = (dx.y * dx.y + dy.y * dy.y) * steps * steps + own_variance;
    const double slope = (dx.x * dx.y + dy.x * dy.y) * steps * steps / down;
    const double in_row = across - slope * slope * down;

    const auto first_column = static_cast<int>(std::floor(centre.x - reach * std::sqrt(across))) - 1;
    std::vector<AxisRead> columns(static_cast<std::size_t>(2 * reach * std::sqrt(across)) + 4);
    for (int column = 0; column < std::ssize(columns); ++column) {
        columns[column] = read_at((first_column + column + offset) / steps, side, top.edges.across, surface);
    }
    std::vector<float> weights(top.size.area());
    const double decay = std::exp(-1 / in_row);
    for (auto y = static_cast<int>(std::ceil(centre.y - reach * std::sqrt(down)));
         y <= centre.y + reach * std::sqrt(down); ++y) {
        const double used = (y - centre.y) * (y - centre.y) / down;
        const double middle = centre.x + slope * (y - centre.y);
        const double half = std::sqrt(std::max(reach * reach - used, 0.0) * in_row);
        const AxisRead row = read_at((y + offset) / steps, side, top.edges.down, surface);
        auto x = static_cast<int>(std::ceil(middle - half));
        double weight = std::exp(-0.5 * (used + (x - middle) * (x - middle) / in_row));
        for (double ratio = std::exp(-(x - middle + 0.5) / in_row); x <= middle + half;
             ++x, weight *= ratio, ratio *= decay) {
            const AxisRead& column = columns[x - first_column];
            const auto whole = static_cast<float>(weight);
            weights[row.first * side + column.first] += whole * (1 - row.share) * (1 - column.share);
            if (steps > 1 && !is_nearest) {
                weights[row.first * side + column.second] += whole * (1 - row.share) * column.share;
                weights[row.second * side + column.first] += whole * row.share * (1 - column.share);
                weights[row.second * side + column.second] += whole * row.share * column.share;
            }
        }
    }
    return weights;
}

}  // namespace

bool TexelWeights::serve(const Surface& surface) {
    constexpr int longest_side = 32;
    const Size size = surface.levels.front()->size;
    const Shading& shading = surface.shading;
    const bool is_linear = shading.alpha_mode == AlphaMode::Opaque && !shading.normal && !shading.premultiplied;
    return size.width == size.height && size.width <= longest_side && std::has_single_bit<unsigned>(size.width) &&
           surface.window.value_or(UvWindow()).extent == glm::vec2(1) &&
           (is_linear || surface.sampler.sampling == Sampling::Nearest);
}

TexelWeights::TexelWeights(const Surface& surface, std::span<const Probe> probes) : pixels_(probes.size()) {
    for_each_chunk(probes.size(), 64, [&](std::size_t first, std::size_t end) {
        for (std::size_t at = first; at < end; ++at) {
            const std::vector<float> dense = dense_weights(surface, probes[at]);
            const double total = std::accumulate(dense.begin(), dense.end(), 0.0);
            for (std::size_t texel = 0; texel < dense.size(); ++texel) {
                if (dense[texel] > 0) {
                    pixels_[at].push_back(
                        {static_cast<std::uint32_t>(texel), static_cast<float>(dense[texel] / total)});
                }
            }
        }
    });
}

LinearColours TexelWeights::applied_to(const Surface& surface) const {
    const SampledLevel& top = *surface.levels.front();
    std::vector<Four> texels;
    for (int y = 0; y < top.size.height; ++y) {
        for (int x = 0; x < top.size.width; ++x) {
            const glm::vec4 stored = top.at(x, y);
            const FourTexels shown =
                true_colours({Four{stored.r}, Four{stored.g}, Four{stored.b}, Four{stored.a}}, surface);
            texels.push_back(Four{shown[0][0], shown[1][0], shown[2][0], shown[3][0]});
        }
    }
    LinearColours colours(pixels_.size());
    for (std::size_t at = 0; at < pixels_.size(); ++at) {
        // Sums of differences keep a flat image flat, and four of them keep the processor busy.
        const std::vector<Share>& shares = pixels_[at];
        const Four base = texels[shares.front().texel];
        const auto part = [&](std::size_t index) {
            return (texels[shares[index].texel] - base) * shares[index].weight;
        };
        Four sum = base;
        std::size_t index = 0;
        for (; index + 4 <= shares.size(); index += 4) {
            sum += (part(index) + part(index + 1)) + (part(index + 2) + part(index + 3));
        }
        for (; index < shares.size(); ++index) {
            sum += part(index);
        }
        colours[at] = {sum[0], sum[1], sum[2], sum[3]};
    }
    return colours;
}

Reference::Reference(const Surface& surface, std::span<const Probe> probes, int effort, Progress& progress)
    : halves{LinearColours(probes.size()), LinearColours(probes.size())} {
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
            for (std::size_t half = 0; half < halves.size(); ++half) {
                const double turns =
                    glm::fract(static_cast<double>(at) * (half == 0 ? std::numbers::e : std::numbers::ln2));
                halves[half][at] = spiral.mean_of(surface, probe, static_cast<float>(2 * std::numbers::pi * turns));
            }
        }
        progress.advance(end - first);
    });
}

LinearColours Reference::mean() const {
    LinearColours both = halves[0];
    for (std::size_t at = 0; at < halves[1].size(); ++at) {
        both[at] = (both[at] + halves[1][at]) / 2.0F;
    }
    return both;
}

DisplayedReference Reference::over(glm::vec3 background) const {
    DisplayedReference shown{displayed(mean(), background), DisplayColours(halves[0].size(), glm::vec3(0))};
    const DisplayColours one = halves[1].empty() ? DisplayColours() : displayed(halves[0], background);
    const DisplayColours other = displayed(halves[1], background);
    for (std::size_t at = 0; at < other.size(); ++at) {
        // The screen's curve darkens a noisy mean, and each half twice as much, which cancels it here.
        shown.colours[at] = 2.0F * shown.colours[at] - (one[at] + other[at]) / 2.0F;
        shown.noise[at] = (one[at] - other[at]) / 2.0F;
    }
    return shown;
}

}  // namespace mipwright
