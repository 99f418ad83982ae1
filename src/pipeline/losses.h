#pragma once

#include "image/image.h"
#include "mips/mip_settings.h"

namespace mipwright {

// Set for floats that hold a NaN or an infinity.
[[nodiscard]] Diagnostics not_finite_warnings(const Image& image, const Path& file);

// What of `source` a format cannot hold.
[[nodiscard]] Diagnostics loss_warnings(const ImageView& source, PixelFormat format, const MipSettings& settings,
                                        const Path& file);

// A sharp filter may not go below the darkest texel, so it makes small highlights brighter.
[[nodiscard]] Diagnostics added_light_warnings(const Texture& made, const MipSettings& settings, const Path& file);

}  // namespace mipwright
