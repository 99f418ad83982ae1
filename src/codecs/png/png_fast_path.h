#pragma once

#include "base/progress.h"
#include "image/image.h"

#include <optional>

namespace mipwright {

// Reads the commonest PNGs, 8-bit RGB and RGBA without interlacing, several times as fast as a general decoder.
// Empty for any other kind and for anything amiss, which that decoder then reads or explains.
[[nodiscard]] std::optional<Image> decode_common_png(ByteSpan contents, Size size, Progress& progress);

}  // namespace mipwright
