#include "pipeline/pictures.h"

#include "mips/chain.h"
#include "platform/files.h"
#include "reading.h"

namespace mipwright {
namespace {

OutputFiles written_whole(const Path& file, const Bytes& contents) {
    StagedFiles staged;
    staged.add(file, contents);
    return {staged.commit()};
}

}  // namespace

Thumbnail thumbnail_of(const Path& file, int longest_side, Progress& progress) {
    const Texture stored = load_layers(file, progress).first();
    const Size size = stored.size();
    const int longest = std::max({size.width, size.height, longest_side});
    const Size small{std::max(size.width * longest_side / longest, 1),
                     std::max(size.height * longest_side / longest, 1)};
    const MipSettings settings{.wrap = Wrap::Clamp, .to_srgb = is_float(stored.format()), .format = PixelFormat::Rgba8};
    const Texture shown = as_painted(stored, role_of(stored, {}, file.stem().string()).role);
    return {std::make_shared<const Texture>(filter_to_sizes(shown, std::array{small}, settings, progress)), size,
            stored.format()};
}

OutputFiles write_picture(const Image& picture, const Path& file, Progress& progress) {
    return written_whole(file, encode_png(picture.view(), progress));
}

OutputFiles write_gif(std::span<const ImageView> frames, int frames_per_second, const Path& file, Progress& progress) {
    return written_whole(file, encode_gif(frames, frames_per_second, progress));
}

}  // namespace mipwright
