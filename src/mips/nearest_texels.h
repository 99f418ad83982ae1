#pragma once

#include "base/parallel.h"
#include "image/float_rows.h"

#include <vector>

namespace mipwright {

// Steps across and down to the texel that each one has taken from.
using Distances = std::vector<std::uint16_t>;
inline constexpr std::uint16_t unreached = 2 * max_image_side + 1;

// Calls `copy(to, from)` until each unreached texel has what the nearest of the others has. Sweeps each way along the
// rows and then the columns find it exactly (Rosenfeld and Pfaltz).
template <typename Copy>
void spread_to_unreached(Size size, Distances& distances, const Copy& copy) {
    const std::size_t width = size.width;
    const auto take = [copy, steps = distances.data()](std::size_t to, std::size_t from) {
        if (steps[from] + 1 < steps[to]) {
            steps[to] = steps[from] + 1;
            copy(to, from);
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
    for_each_chunk(width, columns_at_once, [&](std::size_t first_column, std::size_t end_column) {
        const auto take_row = [&](std::size_t to, std::size_t from) {
            for (std::size_t x = first_column; x < end_column; ++x) {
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

}  // namespace mipwright
