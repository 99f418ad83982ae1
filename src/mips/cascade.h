#pragma once

#include "base/progress.h"
#include "resampler.h"

namespace mipwright {

// A whole image as floats. Only small levels are ever held so.
class FloatImage {
public:
    FloatImage() = default;
    explicit FloatImage(Size size);

    [[nodiscard]] FloatRow& row(int y) { return rows_[y]; }
    // Borrows this image.
    [[nodiscard]] RowMaker reader() const {
        return [this](int y, FloatRow& row) { row.copy_from(rows_[y]); };
    }

private:
    std::vector<FloatRow> rows_;
};

// Takes a finished row of the level at that index among the sizes. It may change the row.
using RowSink = std::function<void(std::size_t index, int y, FloatRow& row)>;

struct Cascade {
    Size top;
    RowMaker top_rows;
    std::span<const Size> sizes;
    Filter filter = Filter::Box;
    double filter_width = 1;
    std::span<const double> sharpen;  // For each size, the last serving the rest. It does not reach later levels.
    Edges edges;
    bool weight_by_alpha = true;
};

// Filters each level from the one before, and gives every row to `sink` once, from any thread.
// Advances `progress` by the texels made.
void run_cascade(const Cascade& cascade, const RowSink& sink, Progress& progress);

}  // namespace mipwright
