#pragma once

#include "base/progress.h"
#include "image/linear_light.h"

#include <functional>
#include <span>
#include <vector>

namespace mipwright {

struct LinearImage {
    Size size;
    std::vector<LinearRgba> texels;

    [[nodiscard]] std::span<const LinearRgba> row(int y) const {
        return std::span(texels).subspan(static_cast<std::size_t>(y) * size.width, size.width);
    }
};

// Gives row `y`, either its own or decoded into `scratch`. Level 0 is thus never held as floats.
using RowSource = std::function<std::span<const LinearRgba>(int y, std::span<LinearRgba> scratch)>;

// Each result texel is the mean of the area that it covers, so any pair of sizes keeps the mean light.
// Advances `progress` by the texels made.
[[nodiscard]] LinearImage box_filter(const RowSource& source, Size from, Size to, bool weight_by_alpha,
                                     Progress& progress);

// Calls `work(first_row, end_row)` in parallel, on bands whose size depends only on the image.
void for_each_band(Size size, const std::function<void(int, int)>& work);

}  // namespace mipwright
