#pragma once

#include "image/image.h"

#include <array>

namespace mipwright {

// Ordered by what drawing it takes, so the kind of several images together is the greatest.
enum class AlphaKind { Opaque, Cutout, Translucent };

// A cut-out has only clear and opaque texels, and at least one clear one.
[[nodiscard]] AlphaKind alpha_kind(const ImageView& image);

// The share of texels whose alpha is above `threshold` (0..1).
[[nodiscard]] double alpha_coverage(const ImageView& image, double threshold);

// The mean of R, G, B and A as stored, from 0 to 1.
[[nodiscard]] std::array<double, 4> mean_as_stored(const ImageView& image);

}  // namespace mipwright
