#pragma once

#include "blend_taps.h"
#include "filter_taps.h"

namespace mipwright {

// Fills `row` with row `y` of some image.
using RowMaker = std::function<void(int y, FloatRow& row)>;

// The rows of an image that were last asked for. Any other is made again.
class RowCache {
public:
    RowCache(int width, std::size_t capacity, RowMaker make)
        : width_(width), capacity_(capacity), make_(std::move(make)) {
        slots_.reserve(capacity);
    }

    struct Slot {
        FloatRow row;
        bool opaque = false;
        int y = -1;
        std::size_t last_use = 0;
    };

    // The row lasts until as many others as the capacity have been asked for.
    const Slot& row(int y);

private:
    int width_;
    std::size_t capacity_;
    RowMaker make_;
    std::vector<Slot> slots_;
    std::size_t uses_ = 0;
};

// One step from a size to another. Threads share it.
struct Resampling {
    Resampling(Size from_size, Size to_size, const FilterShape& shape, Edges beyond, bool weighted)
        : from(from_size), to(to_size), across(from.width, to.width, shape), down(from.height, to.height, shape),
          edges(beyond), weight_by_alpha(weighted) {}

    Size from;
    Size to;
    AxisTaps across;
    AxisTaps down;
    Edges edges;
    bool weight_by_alpha;
};

// One thread's means to carry out a step: down the columns first, then along the row.
class Resampler {
public:
    explicit Resampler(const Resampling& step);

    void make_row(int y, RowCache& source, FloatRow& result);

private:
    void gather_halving_taps(int planes);
    void gather_any_taps();

    const Resampling& step_;
    FloatRow blended_;
    int margin_ = 0;                  // Texels before the first of the even and of the odd ones.
    std::vector<FloatRow> gathered_;  // The even and the odd texels; or else each tap's.
    std::vector<Tap> down_taps_;
    std::vector<Tap> across_taps_;
};

}  // namespace mipwright
