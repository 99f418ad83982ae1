#pragma once

#include "image/float_rows.h"

namespace mipwright {

// A total for each band of rows, to be joined in order, so that no sum depends on the threads.
template <typename Total, typename Add>
[[nodiscard]] std::vector<Total> band_totals(const ImageView& image, ColourSpace space, const Total& start,
                                             const Add& add_row) {
    std::vector<Total> totals(band_count(image.size), start);
    for_each_row(image, space, [&](const FloatRow& row, int y) {
        // A copy of its own keeps a thread off its neighbours' cache lines.
        Total total = totals[band_of(image.size, y)];
        add_row(total, row, y);
        totals[band_of(image.size, y)] = total;
    });
    return totals;
}

}  // namespace mipwright
