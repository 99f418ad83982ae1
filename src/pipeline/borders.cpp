#include "borders.h"

#include "image/float_rows.h"

#include <glm/geometric.hpp>

#include <algorithm>

namespace mipwright {
namespace {

// As a share of the side. It ends where one ring of texels differs most from the next.
double border_of(const ImageView& tile) {
    const Image codes = converted(tile, PixelFormat::Rgba8);
    const int side = std::min(tile.size.width, tile.size.height);
    std::vector<glm::dvec4> sums(side / 4 + 1, glm::dvec4(0));
    std::vector<double> counts(sums.size());
    for (int y = 0; y < tile.size.height; ++y) {
        for (int x = 0; x < tile.size.width; ++x) {
            if (const int ring = std::min({x, y, tile.size.width - 1 - x, tile.size.height - 1 - y});
                ring < std::ssize(sums)) {
                const auto [red, green, blue, alpha] = codes.view().texel(x, y);
                sums[ring] += glm::dvec4(glm::dvec3(red, green, blue) * (alpha / 255.0), 2 * alpha);
                ++counts[ring];
            }
        }
    }
    std::pair<double, int> sharpest{0, 0};
    for (int ring = 1; ring < std::ssize(sums); ++ring) {
        sharpest =
            std::max(sharpest, {glm::distance(sums[ring] / counts[ring], sums[ring - 1] / counts[ring - 1]), ring});
    }
    return static_cast<double>(sharpest.second) / side;
}

// The texels inside the border are mirrored over it. A corner stays where the neighbour across it is missing.
CellImage without_border(const CellImage& tile, double share, int mask) {
    const ImageView from = tile.view();
    const glm::ivec2 size(from.size.width, from.size.height);
    const auto border = static_cast<int>(std::lround(share * std::min(size.x, size.y)));
    const auto is_joined = [&](glm::ivec2 way) {
        constexpr std::array bits{7, 0, 1, 6, 8, 2, 5, 4, 3};
        return (mask >> bits.at(3 * way.y + way.x + 4) & 1) != 0;
    };
    Image result(from.size, from.format);
    const std::size_t texel_bytes = result.writable_bytes().size() / from.size.area();
    for (glm::ivec2 at(0); at.y < size.y; ++at.y) {
        for (at.x = 0; at.x < size.x; ++at.x) {
            const glm::ivec2 way = glm::ivec2(glm::greaterThanEqual(at, size - border)) -
                                   glm::ivec2(glm::lessThan(at, glm::ivec2(border)));
            glm::bvec2 moves(is_joined({way.x, 0}), is_joined({0, way.y}));
            moves = glm::all(moves) && !is_joined(way) ? glm::bvec2(false) : moves;
            const glm::ivec2 line = glm::mix(glm::ivec2(border), size - border, glm::greaterThan(way, glm::ivec2(0)));
            const glm::ivec2 source = glm::mix(at, 2 * line - 1 - at, moves);
            std::ranges::copy(from.row(source.y).subspan(source.x * texel_bytes, texel_bytes),
                              &result.writable_bytes()[(static_cast<std::size_t>(at.y) * size.x + at.x) * texel_bytes]);
        }
    }
    return CellImage::of(tile.image->with_levels({std::move(result)}));
}

}  // namespace

void take_border_off(CellTexels& texels, int mask) {
    const double share = border_of(texels.colour.view());
    texels.colour = without_border(texels.colour, share, mask);
    for (auto& map : texels.maps) {
        map.second = without_border(map.second, share, mask);
    }
}

}  // namespace mipwright
