// A texel needs those on its left and above it, so a vector takes one from each of four rows, and each row runs a
// texel behind the one above. That fills just 16 bytes, which every processor has, so the compiler's own vectors serve.

#include "png_unfilter.h"

#include "base/bytes.h"

#include <algorithm>
#include <array>

namespace mipwright {
namespace {

// Filter 0 does nothing.
constexpr std::uint8_t left_filter = 1;
constexpr std::uint8_t above_filter = 2;
constexpr std::uint8_t average_filter = 3;
constexpr std::uint8_t paeth_filter = 4;

using Channels [[gnu::vector_size(16)]] = std::uint8_t;
using RowTexels [[gnu::vector_size(16)]] = std::uint32_t;

Channels lesser(Channels one, Channels other) {
    return one < other ? one : other;
}

Channels distance_between(Channels one, Channels other) {
    return (one > other ? one : other) - lesser(one, other);
}

// Where left and above lie on one side of the corner, the corner's distance is the sum of theirs, and never the least.
Channels paeth(Channels left, Channels above, Channels corner) {
    const Channels to_left = distance_between(above, corner);
    const Channels to_above = distance_between(left, corner);
    const Channels to_corner = distance_between(to_left, to_above) | Channels((left >= corner) == (above >= corner));
    const Channels nearest = lesser(to_left, to_above);
    return nearest <= to_corner ? (nearest == to_left ? left : above) : corner;
}

struct RowGroup {
    std::array<const std::uint8_t*, rows_unfiltered_together> from{};
    std::array<std::uint8_t*, rows_unfiltered_together> to{};
    const std::uint8_t* above = nullptr;
    Channels filters{};
};

std::uint32_t texel_at(const std::uint8_t* bytes) {
    std::uint32_t texel = 0;
    std::memcpy(&texel, bytes, sizeof texel);
    return texel;
}

template <int Count>
void unfilter_group(const RowGroup rows, int width) {
    const auto uses_left = Channels(rows.filters == left_filter || rows.filters >= average_filter);
    const auto uses_above = Channels(rows.filters >= above_filter);
    const auto uses_corner = Channels(rows.filters == paeth_filter);
    Channels left{};
    Channels corner{};
    // Before a row starts its input is 0, and so is its output.
    const auto step = [&](int x, const auto& is_inside) {
        const auto input = [&](int row) {
            return is_inside(x - row) ? texel_at(rows.from[row] + Count * (x - row)) : 0;
        };
        const RowTexels top{is_inside(x) ? texel_at(rows.above + 4 * x) : 0};
        const auto above = Channels(__builtin_shufflevector(RowTexels(left), RowTexels{}, 4, 0, 1, 2) | top);
        const Channels mean = (left & above) + ((left ^ above) >> 1);
        // With the others at 0, Paeth's choice is the one that is left.
        const Channels guess =
            rows.filters == average_filter ? mean : paeth(left & uses_left, above & uses_above, corner & uses_corner);
        left = Channels(RowTexels{input(0), input(1), input(2), input(3)}) + guess;
        corner = above;
        const RowTexels output = RowTexels(left) | (Count == 3 ? 0xFF000000U : 0U);
        for (int row = 0; row < rows_unfiltered_together; ++row) {
            if (const std::uint32_t texel = output[row]; is_inside(x - row)) {
                std::memcpy(rows.to[row] + 4 * (x - row), &texel, sizeof texel);
            }
        }
    };
    const auto within_row = [width](int x) { return x >= 0 && x < width; };
    int x = 0;
    for (; x < rows_unfiltered_together - 1; ++x) {
        step(x, within_row);
    }
    for (; x < width; ++x) {
        step(x, [](int /*x*/) { return true; });
    }
    for (; x < width + rows_unfiltered_together - 1; ++x) {
        step(x, within_row);
    }
}

}  // namespace

bool unfilter_to_rgba(const std::uint8_t* filtered, int channels, Size size, std::uint8_t* texels, Progress& progress) {
    const std::size_t stride = std::size_t{4} * size.width;
    const std::size_t filtered_stride = 1 + static_cast<std::size_t>(channels) * size.width;
    // It is the row above the first, and takes the output of rows past the last.
    Bytes spare(stride);
    for (int top = 0; top < size.height; top += rows_unfiltered_together) {
        RowGroup rows{.above = top == 0 ? spare.data() : texels + (top - 1) * stride};
        for (int row = 0; row < rows_unfiltered_together; ++row) {
            const std::uint8_t* start = filtered + std::min(top + row, size.height - 1) * filtered_stride;
            if (*start > paeth_filter) {
                return false;
            }
            rows.from[row] = start + 1;
            rows.to[row] = top + row < size.height ? texels + (top + row) * stride : spare.data();
            for (int channel = 0; channel < 4; ++channel) {
                rows.filters[4 * row + channel] = *start;
            }
        }
        (channels == 3 ? unfilter_group<3> : unfilter_group<4>)(rows, size.width);
        progress.advance(std::min(rows_unfiltered_together, size.height - top));
    }
    return true;
}

}  // namespace mipwright
