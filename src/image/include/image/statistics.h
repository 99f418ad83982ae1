#pragma once

#include "image/image.h"

#include <array>

namespace mipwright {

// Ordered by what drawing it takes, so the kind of several images together is the greatest.
enum class AlphaKind { Opaque, Cutout, Translucent };

// All of these take any format, and leave out values that are NaN or infinite.

// A cut-out has only clear and opaque texels, and at least one clear one.
[[nodiscard]] AlphaKind alpha_kind(const ImageView& image);

// The share of texels whose alpha is above `threshold` (0..1).
[[nodiscard]] double alpha_coverage(const ImageView& image, double threshold);

// The mean of R, G, B and A as stored: from 0 to 1, except for floats.
[[nodiscard]] std::array<double, 4> mean_as_stored(const ImageView& image);

struct ValueRange {
    std::array<float, 4> least{};
    std::array<float, 4> greatest{};
    std::size_t not_finite = 0;  // How many values were left out.
};
[[nodiscard]] ValueRange value_range(const ImageView& image);

}  // namespace mipwright
