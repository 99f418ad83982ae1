#pragma once

#include "base/error.h"
#include "image/image.h"

namespace mipwright {

// Each throws InputError without a file name.
[[nodiscard]] Texture decode_png(ByteSpan contents);
[[nodiscard]] Texture decode_jpeg(ByteSpan contents);
[[nodiscard]] Texture decode_bmp(ByteSpan contents);
[[nodiscard]] Texture decode_tga(ByteSpan contents);
[[nodiscard]] Texture decode_ktx2(ByteSpan contents);

// TGA has no signature, so this judges the header's values.
[[nodiscard]] bool looks_like_tga(ByteSpan contents);

// stb_image takes missing bytes for zeros, so the caller checks first that the file is whole.
[[nodiscard]] Image decode_with_stb(ByteSpan contents);

[[nodiscard]] inline InputError cut_off() {
    return {{}, "the file is cut off", "save or copy it again"};
}

[[nodiscard]] inline InputError damaged(const std::string& detail) {
    return {{}, "the file is damaged (" + detail + ")", "save or copy it again"};
}

}  // namespace mipwright
