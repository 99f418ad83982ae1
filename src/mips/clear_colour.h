#pragma once

#include "image/image.h"

namespace mipwright {

// Each clear texel takes the colour of the nearest that shows, so that a GPU's filter finds no dark halo there.
// An image whose clear texels differ in colour stays as it is, since a picture under alpha 0 is data.
[[nodiscard]] Image with_clear_filled(const Image& plain);

}  // namespace mipwright
