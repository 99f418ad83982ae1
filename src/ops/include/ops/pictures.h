#pragma once

#include "ops/image_ops.h"

namespace mipwright {

// These take packed rgba8.
[[nodiscard]] Written write_picture(const Image& picture, const Path& file, Progress& progress);
[[nodiscard]] Written write_gif(std::span<const ImageView> frames, int frames_per_second, const Path& file,
                                Progress& progress);

}  // namespace mipwright
