#pragma once

#include "base/progress.h"
#include "image/image.h"

namespace mipwright {

enum class Quality { Fast, Normal, Best };
inline constexpr std::array<std::string_view, 3> quality_names{"fast", "normal", "best"};

struct Compression {
    PixelFormat format = PixelFormat::Bc7;
    Quality quality = Quality::Normal;
    int least_opaque_alpha = 128;  // BC1 makes texels with less alpha clear.
};

// `plain` is in the plain format of the compressed one. Advances `progress` by the texels done.
[[nodiscard]] Image compressed(const ImageView& plain, const Compression& compression, Progress& progress);

// A copy in the image's plain format.
[[nodiscard]] Image decompressed(const ImageView& image);

// Levels that are not compressed are shared, not copied.
[[nodiscard]] Texture decompressed(const Texture& texture);

}  // namespace mipwright
