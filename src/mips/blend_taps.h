#pragma once

#include "filter_taps.h"

namespace mipwright {

// A texel's colour counts by its alpha, held to this range. Beside any visible texel a clear one is lost in rounding,
// and among clear ones it has an equal share, which keeps the colour that a painter put under the alpha.
inline constexpr float least_colour_weight = 0x1p-70F;
inline constexpr float greatest_colour_weight = 0x1p20F;

struct Tap {
    const float* texels;  // The first plane, at the tap of the first result.
    std::size_t texel_stride;
    const float* terms;  // The planes of a row of `AxisTaps`, at the first result's column.
    std::size_t term_stride;

    // For the first result.
    [[nodiscard]] bool is_central() const { return terms[AxisTaps::role_plane * term_stride] == AxisTaps::central; }
};

struct Blend {
    std::span<const Tap> taps;
    bool terms_vary = false;  // From one result to the next.
    bool rings = false;
    bool weight_by_alpha = true;
    bool opaque = false;  // Every alpha is 1, and need not be read.
};

// One pass of a filter, in either direction. docs/mips.md gives the rules.
void blend_taps(const Blend& blend, FloatRow& result);

// Copies the first `count` texels at even places, and those at odd places, to each row's texel `start` and on.
void split_even_and_odd(const FloatRow& row, int planes, int count, int start, FloatRow& even, FloatRow& odd);

}  // namespace mipwright
