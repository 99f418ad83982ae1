#include "clear_colour.h"

#include "base/parallel.h"
#include "image/row_totals.h"

#include <glm/vec3.hpp>

#include <algorithm>

namespace mipwright {
namespace {

// Steps across and down to the texel whose colour each one has.
using Distances = std::vector<std::uint16_t>;
constexpr std::uint16_t unreached = 2 * max_image_side + 1;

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
                distances[Size{row.width(), y}.area() + x] = unreached;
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

// Sweeps each way along the rows and then the columns, which finds the nearest exactly (Rosenfeld and Pfaltz).
template <std::size_t ValueBytes>
void spread_colour(Image& image, Distances& distances) {
    const Size size = image.size();
    const std::size_t width = size.width;
    const auto take = [texels = image.writable_bytes().data(), steps = distances.data()](std::size_t to,
                                                                                         std::size_t from) {
        if (steps[from] + 1 < steps[to]) {
            steps[to] = steps[from] + 1;
            std::memcpy(texels + to * 4 * ValueBytes, texels + from * 4 * ValueBytes, 3 * ValueBytes);
        }
    };
    for_each_band(size, [&](int first_row, int end_row) {
        for (std::size_t start = first_row * width; start < end_row * width; start += width) {
            for (std::size_t at = start + 1; at < start + width; ++at) {
                take(at, at - 1);
            }
            for (std::size_t at = start + width - 1; at > start; --at) {
                take(at - 1, at);
            }
        }
    });
    constexpr std::size_t columns_at_once = 512;
    parallel_for((width + columns_at_once - 1) / columns_at_once, [&](std::size_t part) {
        const auto take_row = [&](std::size_t to, std::size_t from) {
            for (std::size_t x = part * columns_at_once; x < std::min((part + 1) * columns_at_once, width); ++x) {
                take(to * width + x, from * width + x);
            }
        };
        for (int y = 1; y < size.height; ++y) {
            take_row(y, y - 1);
        }
        for (int y = size.height - 1; y > 0; --y) {
            take_row(y - 1, y);
        }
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
