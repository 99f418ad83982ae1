#include "base/parallel.h"
#include "image/float_rows.h"
#include "mips/islands.h"

#include <algorithm>

namespace mipwright {
namespace {

IslandMap::Label merged(IslandMap::Label one, IslandMap::Label other) {
    return one == IslandMap::gap || one == other ? other : (other == IslandMap::gap ? one : IslandMap::several);
}

IslandMap::Label label_within(const IslandMap& map, Rect rect, Edges edges) {
    const bool is_inside = rect.fits_in(map.size);
    IslandMap::Label label = IslandMap::gap;
    for (int y = rect.y; y < rect.bottom(); ++y) {
        for (int x = rect.x; x < rect.right(); ++x) {
            label = merged(label, is_inside ? map.at(x, y)
                                            : map.at(wrapped(x, map.size.width, edges.across),
                                                     wrapped(y, map.size.height, edges.down)));
        }
    }
    return label;
}

// Returns the level's own map. A read reaches half a texel, which is one of the level above.
IslandMap judge_level(const IslandMap& above, Size size, Edges edges, std::vector<IslandBleeding::Texel>& texels) {
    using enum IslandBleeding::Texel;
    IslandMap level{size, std::vector<IslandMap::Label>(size.area())};
    texels.resize(size.area());
    parallel_for(size.height, [&](std::size_t y) {
        for (int x = 0; x < size.width; ++x) {
            const Rect own = texels_under({x, y}, size, above.size);
            const std::size_t at = size.index_at(x, static_cast<int>(y));
            level.labels[at] = label_within(above, own, edges);
            if (level.labels[at] == IslandMap::several) {
                texels[at] = Shared;
            } else if (level.labels[at] != IslandMap::gap) {
                const Rect reach{own.x - 1, own.y - 1, own.width + 2, own.height + 2};
                texels[at] = label_within(above, reach, edges) == IslandMap::several ? Reached : Clean;
            }
        }
    });
    return level;
}

}  // namespace

IslandBleeding::IslandBleeding(const IslandMap& islands, Edges edges)
    : size(islands.size), island_count(islands.count), levels(full_level_count(size)) {
    IslandMap above;
    for (int level = 0; level < std::ssize(levels); ++level) {
        above = judge_level(level == 0 ? islands : above, level_size(size, level), edges, levels[level]);
    }
}

std::optional<IslandBleeding::First> IslandBleeding::first(Texel at_least) const {
    for (int level = 0; level < std::ssize(levels); ++level) {
        const auto found = std::ranges::find_if(levels[level], [&](Texel texel) { return texel >= at_least; });
        if (found != levels[level].end()) {
            const Size own = level_size(size, level);
            const auto at = found - levels[level].begin();
            const Rect under = texels_under({at % own.width, at / own.width}, own, size);
            return First{level, {under.x, under.y}};
        }
    }
    return std::nullopt;
}

Texture IslandBleeding::marked(const Texture& chain) const {
    constexpr std::array<glm::vec4, 4> inks{{{0, 0, 0, 0.75F}, {0, 0, 0, 0}, {1, 0.7F, 0.1F, 1}, {1, 0, 1, 1}}};
    Texture marks;
    for (const Image& image : chain.levels) {
        int level = 0;
        while (level_size(size, level) != image.size() && level < std::ssize(levels)) {
            ++level;
        }
        const auto paint = [&](FloatRow& row, int y) {
            for (int x = 0; x < row.width(); ++x) {
                const glm::vec4 ink = inks.at(static_cast<std::size_t>(levels.at(level)[image.size().index_at(x, y)]));
                for (int plane = 0; plane < alpha_plane; ++plane) {
                    row[plane][x] = std::lerp(row[plane][x], ink[plane], ink.a);
                }
                row[alpha_plane][x] = 1;
            }
        };
        marks.levels.push_back(converted(image.view(), PixelFormat::Rgba8, {.change = paint}));
    }
    return marks;
}

}  // namespace mipwright
