#pragma once

#include "mips/mip_settings.h"

namespace mipwright {

// Repeat along an axis where the tile's two edges fit together, and clamp along one where they do not.
[[nodiscard]] Edges edges_of_tile(const ImageView& tile);

}  // namespace mipwright
