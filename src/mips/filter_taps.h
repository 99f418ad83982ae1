#pragma once

#include "image/float_rows.h"
#include "mips/mip_settings.h"

namespace mipwright {

struct FilterShape {
    Filter filter = Filter::Box;
    double width = 1;
    double sharpen = 0;
};

// How each of `to` texels along one axis is made from `from` texels.
struct AxisTaps {
    // The planes of a tap's row.
    static constexpr int weight_plane = 0;
    static constexpr int soft_weight_plane = 1;  // Of the filter's central lobe alone, so never negative.
    static constexpr int role_plane = 2;

    // A result stays within the values of its central taps.
    static constexpr float unused = 0;
    static constexpr float outer = 1;
    static constexpr float central = 2;

    AxisTaps(int from, int to, const FilterShape& shape);

    [[nodiscard]] bool is_uniform() const { return taps.front().width() == 1; }
    [[nodiscard]] int column_of(int target) const { return is_uniform() ? 0 : target; }
    // The position of a target's first tap, which may lie beyond the edge.
    [[nodiscard]] int first_of(int target) const { return halves ? firsts.front() + 2 * target : firsts[target]; }

    bool halves = false;  // Then the taps of each target start two texels after those of the one before.
    bool rings = false;   // Some weights are negative.
    std::vector<int> firsts;
    std::vector<FloatRow> taps;  // A column for each target, or one that serves all.
};

}  // namespace mipwright
