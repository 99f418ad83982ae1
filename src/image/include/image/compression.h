#pragma once

#include "base/progress.h"
#include "image/image.h"

namespace mipwright {

// `plain` is in the plain format of the compressed one. Advances `progress` by the texels done.
[[nodiscard]] Image compressed(const ImageView& plain, PixelFormat format, const Encoding& encoding,
                               Progress& progress);

// A copy in the image's plain format.
[[nodiscard]] Image decompressed(const ImageView& image);
[[nodiscard]] Image decompressed(const ImageView& image, Rect part);

// Texels that are not compressed are shared, not copied.
[[nodiscard]] Image decompressed(const Image& image);
[[nodiscard]] Texture decompressed(const Texture& texture);

}  // namespace mipwright
