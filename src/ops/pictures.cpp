#include "ops/pictures.h"

#include "base/files.h"

namespace mipwright {
namespace {

Written written_whole(const Path& file, const Bytes& contents) {
    StagedFiles staged;
    staged.add(file, contents);
    return {staged.commit()};
}

}  // namespace

Written write_picture(const Image& picture, const Path& file, Progress& progress) {
    return written_whole(file, encode_png(picture.view(), progress));
}

Written write_gif(std::span<const ImageView> frames, int frames_per_second, const Path& file, Progress& progress) {
    return written_whole(file, encode_gif(frames, frames_per_second, progress));
}

}  // namespace mipwright
