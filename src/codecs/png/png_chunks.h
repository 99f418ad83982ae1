#pragma once

#include "image/image.h"

#include <spng.h>

namespace mipwright {

// The text chunk by which we mark linear data. A gAMA chunk would have browsers and engines change its values.
inline constexpr std::string_view linear_png_text("Colour space\0linear", 19);

// The image as the chunks before its texels say to show it.
[[nodiscard]] TextureLayers described_png(ByteSpan contents, spng_ctx& context, Image image, bool is_grey);

}  // namespace mipwright
