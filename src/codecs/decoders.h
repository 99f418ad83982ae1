#pragma once

#include "base/error.h"
#include "base/progress.h"
#include "image/float_rows.h"

namespace mipwright {

// Each throws InputError without a file name.
using Decoder = TextureLayers(ByteSpan contents, Progress& progress);

// Throws InputError if a header promises more bytes of texels than the limit, or than the file could hold with a
// compression that shrinks them `ratio` times at best.
void require_plausible(std::uint64_t promised_bytes, ByteSpan contents, std::uint64_t ratio);
// A run of 128 bytes takes two.
inline constexpr std::uint64_t run_length_ratio = 64;
// A block of 128 KiB takes four bytes. No other scheme in these formats does better.
inline constexpr std::uint64_t zstd_ratio = 32768;

// TGA has no signature, so this judges the header's values.
[[nodiscard]] bool looks_like_tga(ByteSpan contents);

// Gives rgba8, or rgb32f for Radiance HDR.
// stb_image takes missing bytes for zeros, so the caller checks first that the file is whole.
[[nodiscard]] Image decode_with_stb(ByteSpan contents);

// A file of one image that does not say how its colour is coded. 16-bit grey is how height and other data are stored.
[[nodiscard]] inline TextureLayers lone_image(Image image, bool is_grey = false) {
    const bool is_data = is_grey && image.format() == PixelFormat::Rgba16;
    const ColourSpace space = is_data ? ColourSpace::Linear : usual_colour_space(image.format());
    return TextureLayers::of(Texture::of(std::move(image), space));
}

// For formats that multiply the stored values by alpha, and not their light.
[[nodiscard]] inline Image divided_by_alpha(const Image& image) {
    return straight_top({{image}, ColourSpace::Linear, true}).top();
}

[[nodiscard]] inline InputError cut_off() {
    return {{}, "the file is cut off", "save or copy it again"};
}

[[nodiscard]] inline InputError damaged(const std::string& detail) {
    return {{}, "the file is damaged (" + detail + ")", "save or copy it again"};
}

[[nodiscard]] inline InputError unsupported(const std::string& files, std::string_view remedy) {
    return {{}, files + " are not supported", remedy};
}

}  // namespace mipwright
