#pragma once

#include "base/error.h"
#include "base/progress.h"
#include "image/image.h"

namespace mipwright {

// The contents choose the format, not the file's name. Throws InputError, naming the file and the cause.
[[nodiscard]] Texture load_texture(const Path& file);
[[nodiscard]] Texture decode_texture(ByteSpan contents);

// Whether the name is that of a format we read.
[[nodiscard]] bool has_image_extension(const Path& file);
// Whether the name is that of an image format that we know and do not read.
[[nodiscard]] bool has_unsupported_image_extension(const Path& file);

// "PNG, JPEG, ... or KTX2", for messages.
[[nodiscard]] std::string readable_formats();

[[nodiscard]] Bytes encode_png(const ImageView& image, Progress& progress);

// Every level, without supercompression.
[[nodiscard]] Bytes encode_ktx2(const Texture& texture);

// Set where the format cannot tell a GPU that the texels are sRGB.
[[nodiscard]] Warnings ktx2_warnings(const Texture& texture, const Path& file);

}  // namespace mipwright
