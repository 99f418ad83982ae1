#pragma once

#include "pipeline/mip_files.h"

namespace mipwright {

struct Thumbnail {
    std::shared_ptr<const Texture> picture;  // In rgba8.
    Size size;                               // Of the file's own image.
    PixelFormat format = PixelFormat::Rgba8;
};

[[nodiscard]] Thumbnail thumbnail_of(const Path& file, int longest_side, Progress& progress);

// These take packed rgba8.
[[nodiscard]] OutputFiles write_picture(const Image& picture, const Path& file, Progress& progress);
[[nodiscard]] OutputFiles write_gif(std::span<const ImageView> frames, int frames_per_second, const Path& file,
                                    Progress& progress);

}  // namespace mipwright
