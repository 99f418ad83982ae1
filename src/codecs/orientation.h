#pragma once

#include "image/image.h"

namespace mipwright {

// The picture the right way up, for an orientation as TIFF and EXIF number them.
[[nodiscard]] Image upright(Image image, int orientation);

// The same, by a block of EXIF data. One that is empty or damaged leaves the image as it is.
[[nodiscard]] Image upright(Image image, ByteSpan exif);

}  // namespace mipwright
