#include "clear_colour.h"

#include "image/row_totals.h"
#include "nearest_texels.h"

#include <glm/vec3.hpp>

#include <algorithm>

namespace mipwright {
namespace {

struct ClearColours {
    std::optional<glm::vec3> first;
    bool differ = false;
    std::size_t count = 0;

    void add(glm::vec3 colour, std::size_t times = 1) {
        differ = differ || first.value_or(colour) != colour;
        first = colour;
        count += times;
    }
};

// Returns whether there are clear texels, all of one colour.
bool mark_clear(const ImageView& image, Distances& distances) {
    const auto mark = [&](ClearColours& colours, const FloatRow& row, int y) {
        for (int x = 0; x < row.width(); ++x) {
            if (row[alpha_plane][x] <= 0) {
                distances[image.size.index_at(x, y)] = unreached;
                colours.add({row[0][x], row[1][x], row[2][x]});
            }
        }
    };
    ClearColours all;
    for (const ClearColours& band : band_totals(image, ColourSpace::Linear, ClearColours(), mark)) {
        all.differ = all.differ || band.differ;
        if (band.first) {
            all.add(*band.first, band.count);
        }
    }
    // A lone texel may be part of a picture, unless it is as a painter's eraser leaves it.
    return !all.differ && (all.count > 1 || all.first == glm::vec3(0) || all.first == glm::vec3(1));
}

template <std::size_t ValueBytes>
void spread_colour(Image& image, Distances& distances) {
    spread_to_unreached(image.size(), distances,
                        [texels = image.writable_bytes().data()](std::size_t to, std::size_t from) {
                            std::memcpy(texels + to * 4 * ValueBytes, texels + from * 4 * ValueBytes, 3 * ValueBytes);
                        });
}

}  // namespace

Image with_clear_filled(const Image& plain) {
    if (!has_alpha(plain.format()) || !holds_colour(plain.format())) {
        return plain;
    }
    Distances distances(plain.size().area());
    Image filled = plain;
    if (mark_clear(plain.view(), distances)) {
        const std::size_t bytes = bytes_of(info_of(plain.format()).component);
        (bytes == 1 ? spread_colour<1> : (bytes == 2 ? spread_colour<2> : spread_colour<4>))(filled, distances);
    }
    return filled;
}

}  // namespace mipwright
