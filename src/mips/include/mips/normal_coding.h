#pragma once

#include "image/float_rows.h"
#include "image/statistics.h"

namespace mipwright {

// How an image holds normals.
struct NormalCoding {
    bool is_signed = false;   // Floats from -1 to 1. Otherwise 0 stands for -1.
    bool lacks_z = false;     // It has two channels, or its blue is 0 everywhere.
    bool x_in_alpha = false;  // As BC3 holds them best. Its red is then the same everywhere, and Z is left out.
    // What stands in the red and the blue of swizzled normals.
    std::array<float, 2> padding{};

    [[nodiscard]] static NormalCoding of(const ImageView& image);
    [[nodiscard]] static NormalCoding of(const ValueRange& range);

    // From stored values to unit vectors.
    void decode(FloatRow& row) const;
    // From vectors of any length to the stored values of unit ones. No direction becomes straight out.
    void encode(FloatRow& row) const;

    // These work on stored values, and change nothing else.
    void flip_y(FloatRow& row) const;
    void restore_xyz(FloatRow& row) const;
    void make_unsigned(FloatRow& row) const;

    bool operator==(const NormalCoding&) const = default;
};

}  // namespace mipwright
