#include "atlas/bleed.h"

#include "base/parallel.h"
#include "image/compression.h"
#include "image/float_rows.h"
#include "image/srgb.h"

#include <glm/common.hpp>
#include <glm/vec2.hpp>
#include <glm/vec4.hpp>

#include <algorithm>

namespace mipwright {
namespace {

// A level as 8-bit sRGB, which gives its texels as light.
class LinearLevel {
public:
    LinearLevel(const Texture& page, int level)
        : image_(converted(page.levels[level].view(), PixelFormat::Rgba8, {page.colour_space, ColourSpace::Srgb})) {
        for (std::size_t code = 0; code < light_.size(); ++code) {
            light_.at(code) = srgb_to_linear(static_cast<double>(code) / 255);
        }
    }

    [[nodiscard]] Rect whole() const { return {0, 0, image_.size().width, image_.size().height}; }

    // The nearest within `rect`.
    [[nodiscard]] glm::dvec4 at(glm::ivec2 place, Rect rect) const {
        const std::uint8_t* codes = &image_.view().row(
            std::clamp(place.y, rect.y, rect.bottom() - 1))[4 * std::clamp(place.x, rect.x, rect.right() - 1)];
        return {light_.at(codes[0]), light_.at(codes[1]), light_.at(codes[2]), codes[3] / 255.0};
    }

private:
    Image image_;
    std::array<double, 256> light_{};
};

// The texels along one axis that a row of taps reads, each with its weight.
using AxisReads = std::vector<std::pair<int, double>>;

AxisReads reads_around(double centre, int taps, double length, Sampling sampling) {
    AxisReads reads;
    for (int tap = 1; tap <= taps; ++tap) {
        const double place = centre + length * tap_offset<double, double>(tap, taps) - 0.5;
        const double first = std::floor(place);
        const double share = sampling == Sampling::Linear ? place - first : std::round(place - first);
        reads.emplace_back(static_cast<int>(first), (1 - share) / taps);
        reads.emplace_back(static_cast<int>(first) + 1, share / taps);
    }
    return reads;
}

struct CellInLevel {
    const LinearLevel& stored;
    Rect owned;
    std::function<glm::dvec4(glm::ivec2)> alone;  // What would stand there if the cell had no neighbours.

    [[nodiscard]] double change(const AxisReads& across, const AxisReads& down) const {
        glm::dvec4 with(0);
        glm::dvec4 without(0);
        for (const auto& [x, x_weight] : across) {
            for (const auto& [y, y_weight] : down) {
                const glm::dvec4 texel = stored.at({x, y}, stored.whole());
                with += texel * (x_weight * y_weight);
                without += (owned.contains(x, y) ? texel : alone({x, y})) * (x_weight * y_weight);
            }
        }
        // Colour counts only where some of the sample can be seen.
        double most = std::abs(with.a - without.a);
        for (int channel = 0; channel < 3 && with != without && with.a > 0; ++channel) {
            most = std::max(most, std::abs(linear_to_srgb(with[channel]) - linear_to_srgb(without[channel])));
        }
        return 255 * most;
    }
};

// The worst lies on the border of the cell's UVs, with the footprint across that border.
double worst_change(const CellInLevel& cell, const UvRect& uv, const Sampler& sampler) {
    constexpr double epsilon = 1e-6;
    const glm::dvec2 size(cell.stored.whole().width, cell.stored.whole().height);
    const glm::dvec2 low = glm::dvec2(uv.u_min, uv.v_min) * size + epsilon;
    const glm::dvec2 high = glm::dvec2(uv.u_max, uv.v_max) * size - epsilon;
    const double length = sampler.aniso * std::exp2(-sampler.lod_bias);
    // With multisampling, a pixel's centre may lie outside the face that it draws.
    const double overshoot = sampler.multisample ? length / 2 : 0;
    double worst = 0;
    for (const int axis : {0, 1}) {
        const int steps = static_cast<int>(std::ceil(high[1 - axis] - low[1 - axis]));
        for (const double edge : {low[axis] - overshoot, high[axis] + overshoot}) {
            const AxisReads through = reads_around(edge, sampler.aniso, length, sampler.sampling);
            for (int step = 0; step <= steps; ++step) {
                const AxisReads along =
                    reads_around(std::lerp(low[1 - axis], high[1 - axis], 1.0 * step / steps), 1, 0, sampler.sampling);
                worst = std::max(worst, axis == 0 ? cell.change(through, along) : cell.change(along, through));
            }
        }
    }
    return worst;
}

glm::dvec4 mean_in(const LinearLevel& level, Rect rect) {
    glm::dvec4 sum(0);
    for (int y = rect.y; y < rect.bottom(); ++y) {
        for (int x = rect.x; x < rect.right(); ++x) {
            sum += level.at({x, y}, rect);
        }
    }
    return sum / static_cast<double>(rect.size().area());
}

}  // namespace

std::vector<std::vector<double>> bleed_of(const BakedAtlas& atlas, const BlockTable& table, Progress& progress) {
    std::vector<std::vector<double>> bleed(table.cells.size());
    if (table.array) {
        // No sampler reads from one layer into another.
        std::ranges::fill(bleed, std::vector<double>(atlas.pages.front().colour.stored.level_count()));
        return bleed;
    }
    std::vector<glm::dvec4> last_means(bleed.size());
    for (int page = 0; page < std::ssize(atlas.pages); ++page) {
        const Texture texture = atlas.pages[page].colour.stored.layer();
        const Texture plain_page = is_compressed(texture.format()) ? atlas.pages[page].colour.plain.layer() : texture;
        progress.begin("looking for bleeding", texture.levels.size());
        for (int level = 0; level < texture.level_count(); ++level, progress.advance()) {
            const LinearLevel stored(texture, level);
            const LinearLevel plain = is_compressed(texture.format()) ? LinearLevel(plain_page, level) : stored;
            parallel_for(bleed.size(), [&](std::size_t index) {
                const Placement& place = atlas.layout.cells[index];
                if (place.page != page) {
                    return;
                }
                const Rect slot = rect_in_level(place.slot, texture.size(), level);
                const bool owns = owns_texels(place, texture.size(), level);
                if (owns) {
                    last_means[index] = mean_in(plain, slot);
                }
                const CellInLevel cell{stored,
                                       owns ? own_texels(place, texture.size(), level, texture.format()) : Rect(),
                                       [&](glm::ivec2 at) { return owns ? plain.at(at, slot) : last_means[index]; }};
                bleed[index].push_back(worst_change(cell, table.cells[index].uv, table.plain_sampler));
            });
        }
    }
    // A cell bleeds if any of its copies does.
    for (std::size_t copy = table.distinct_cells; copy < bleed.size(); ++copy) {
        std::vector<double>& own = bleed[atlas.layout.cells[copy].cell];
        for (std::size_t level = 0; level < std::min(own.size(), bleed[copy].size()); ++level) {
            own[level] = std::max(own[level], bleed[copy][level]);
        }
    }
    return bleed;
}

}  // namespace mipwright
