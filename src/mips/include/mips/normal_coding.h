#pragma once

#include "image/float_rows.h"

namespace mipwright {

// How an image holds normals.
struct NormalCoding {
    bool is_signed = false;  // Floats from -1 to 1. Otherwise 0 stands for -1.
    bool lacks_z = false;    // It has two channels, or its blue is 0 everywhere.

    [[nodiscard]] static NormalCoding of(const ImageView& image);

    // From stored values to unit vectors.
    void decode(FloatRow& row) const;
    // From vectors of any length to the stored values of unit ones. No direction becomes straight out.
    void encode(FloatRow& row) const;

    // These work on stored values, and change nothing else.
    void flip_y(FloatRow& row) const;
    void restore_z(FloatRow& row) const;
    void make_unsigned(FloatRow& row) const;

    bool operator==(const NormalCoding&) const = default;
};

}  // namespace mipwright
