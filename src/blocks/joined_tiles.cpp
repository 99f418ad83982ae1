#include "blocks/joined_tiles.h"

#include "blocks/stock_models.h"

#include <algorithm>

namespace mipwright {
namespace {

constexpr int edge_bits = 0b0101'0101;

// The corners that have both their edges.
int closed_corners(int mask) {
    const int edges = mask & edge_bits;
    return edges << 1 & (edges >> 1 | edges << 7);
}

int of_edges(int tile) {
    const int edges = (tile & 1) | (tile & 2) << 1 | (tile & 4) << 2 | (tile & 8) << 3;
    return edges | closed_corners(edges);
}

}  // namespace

const std::vector<int>& tile_masks(std::size_t count) {
    static const auto sets = [] {
        std::array<std::vector<int>, 2> both;
        for (int mask = 0; mask < 256; ++mask) {
            if (both[0].size() < edge_tile_count) {
                both[0].push_back(of_edges(mask));
            }
            if ((mask & ~edge_bits & ~closed_corners(mask)) == 0) {
                both[1].push_back(mask);
            }
        }
        return both;
    }();
    return sets.at(count == edge_tile_count ? 0 : 1);
}

int tile_for(int mask, std::size_t count) {
    const int corners = closed_corners(mask) & (count == edge_tile_count ? ~0 : mask);
    return static_cast<int>(std::ranges::find(tile_masks(count), (mask & edge_bits) | corners) -
                            tile_masks(count).begin());
}

std::vector<int> tiles_by_mask(std::size_t count) {
    std::vector<int> tiles(256);
    for (int mask = 0; mask < std::ssize(tiles); ++mask) {
        tiles[mask] = tile_for(mask, count);
    }
    return tiles;
}

int tile_in_optifine_order(int number) {
    constexpr std::array<int, blob_tile_count> masks{
        0,  4,  68,  64,  20, 80,  21, 84, 87,  93,  245, 215, 16, 28, 124, 112, 5,  65,  69,  81,  213, 117, 125, 95,
        17, 31, 255, 241, 29, 116, 23, 92, 247, 223, 119, 221, 1,  7,  199, 193, 71, 209, 197, 113, 253, 127, 85};
    return tile_for(masks.at(number), blob_tile_count);
}

std::array<glm::ivec3, 8> steps_round(Direction side) {
    const glm::ivec3 up = upward_on(side);
    const glm::ivec3 right = rightward_on(side);
    return {up, up + right, right, right - up, -up, -up - right, -right, up - right};
}

const Shape& cube_side(Direction side) {
    static const auto shapes = [] {
        std::vector<Shared<Shape>> all;
        all.reserve(direction_names.size());
        for (const std::string_view name : direction_names) {
            all.push_back(
                Shape::of({{Model::of({BoxSketch(glm::vec3(0), glm::vec3(sixteenths)).with(name.substr(0, 1))})}}));
        }
        return all;
    }();
    return *shapes.at(index_of(side));
}

}  // namespace mipwright
