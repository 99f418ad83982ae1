#pragma once

#include "base/bytes.h"
#include "base/error.h"
#include "image/pixel_format.h"

#include <cassert>
#include <memory>
#include <vector>

#include <glm/glm.hpp>

namespace mipwright {

// R, G, B and A as stored, in rgba8 or rgba16.
using TexelCodes = std::array<int, 4>;

// Texels that someone else owns. Row 0 is the top row.
struct ImageView {
    ByteSpan bytes;
    Size size;
    std::size_t row_stride = 0;  // In bytes. Lets a cell be a view into its sheet.
    PixelFormat format = PixelFormat::Rgba8;

    [[nodiscard]] static ImageView packed(ByteSpan bytes, Size size, PixelFormat format) {
        return {bytes, size, row_bytes(size.width, format), format};
    }

    // A row of texels, or of blocks.
    [[nodiscard]] ByteSpan row(int y) const { return bytes.subspan(y * row_stride, row_bytes(size.width, format)); }

    // In a compressed format, `rect` starts at the corner of a block.
    [[nodiscard]] ImageView region(Rect rect) const {
        assert(rect.fits_in(size) && rect.x % block_size(format).width == 0 && rect.y % block_size(format).height == 0);
        return {bytes.subspan(row_count(rect.y, format) * row_stride + row_bytes(rect.x, format)), rect.size(),
                row_stride, format};
    }

    [[nodiscard]] TexelCodes texel(int x, int y) const;
};

// Owns tightly packed texels. Copies share them until one is written to.
class Image {
public:
    Image() = default;
    // Every byte starts as 0.
    Image(Size size, PixelFormat format);
    explicit Image(const ImageView& source);
    // Takes texels that someone has made in place.
    Image(Size size, PixelFormat format, std::shared_ptr<std::uint8_t> texels);

    // For a maker that writes every byte.
    [[nodiscard]] static Image unwritten(Size size, PixelFormat format);

    [[nodiscard]] Size size() const { return size_; }
    [[nodiscard]] PixelFormat format() const { return format_; }
    [[nodiscard]] ByteSpan bytes() const { return {texels_.get(), image_bytes(size_, format_)}; }
    [[nodiscard]] ImageView view() const { return ImageView::packed(bytes(), size_, format_); }

    // Several threads may write to an image that has no copies.
    [[nodiscard]] std::span<std::uint8_t> writable_bytes();
    [[nodiscard]] std::span<std::uint8_t> writable_row(int y);

    // For rgba8 and rgba16.
    void set_texel(int x, int y, const TexelCodes& codes);
    void fill(Rect rect, const TexelCodes& codes);

    // For uncompressed formats.
    void flip_top_to_bottom();
    void flip_left_to_right();
    void transpose();

    bool operator==(const Image& other) const;

private:
    Size size_;
    PixelFormat format_ = PixelFormat::Rgba8;
    std::shared_ptr<std::uint8_t> texels_;
};

// What a file's colours mean, where that is not sRGB. Only the codecs look inside.
struct ColourProfile;

// A mip chain, largest level first. It has at least one level.
struct Texture {
    std::vector<Image> levels;
    ColourSpace colour_space = ColourSpace::Srgb;
    bool premultiplied = false;
    bool alpha_is_data = false;
    std::shared_ptr<const ColourProfile> profile;

    [[nodiscard]] static Texture of(Image image, ColourSpace colour_space = ColourSpace::Srgb);

    [[nodiscard]] const Image& top() const { return levels.front(); }
    [[nodiscard]] Size size() const { return top().size(); }
    [[nodiscard]] PixelFormat format() const { return top().format(); }
    [[nodiscard]] int level_count() const { return static_cast<int>(levels.size()); }
    [[nodiscard]] std::size_t byte_size() const;

    // The same reading of other levels.
    [[nodiscard]] Texture with_levels(std::vector<Image> others) const {
        return {std::move(others), colour_space, premultiplied, alpha_is_data, profile};
    }

    bool operator==(const Texture&) const = default;
};

// What one file holds: at least one chain, all alike in size and format.
struct TextureLayers {
    // OpenGL 4 and Direct3D 11 promise this many.
    static constexpr int limit = 2048;
    static constexpr std::array<std::string_view, 6> face_names{"+X", "-X", "+Y", "-Y", "+Z", "-Z"};

    std::vector<Texture> layers;  // Each cube's faces follow one another.
    bool cube = false;
    bool array = false;
    bool states_space = false;       // The file tells every reader its colour space: by a DX10 header, or by gAMA.
    bool is_finished = false;        // An engine takes its levels as they are, even if there is only one.
    bool has_alpha_channel = false;  // Of a PNG or a TGA, whose texels are read as RGBA either way.

    [[nodiscard]] static TextureLayers of(Texture texture) { return {{std::move(texture)}}; }

    [[nodiscard]] const Texture& first() const { return layers.front(); }
    [[nodiscard]] int faces() const { return cube ? static_cast<int>(face_names.size()) : 1; }
    [[nodiscard]] int elements() const { return static_cast<int>(layers.size()) / faces(); }
    [[nodiscard]] std::size_t byte_size() const { return first().byte_size() * layers.size(); }
};

// The size that GPUs expect of a level: each side halved and rounded down, but at least 1.
[[nodiscard]] Size level_size(Size top, int level);

// All that a texel of a smaller level touches in a larger one.
[[nodiscard]] inline Rect texels_under(glm::ivec2 texel, Size small, Size large) {
    const glm::ivec2 from(small.width, small.height);
    const glm::ivec2 to(large.width, large.height);
    const glm::ivec2 first = texel * to / from;
    const glm::ivec2 end = ((texel + 1) * to + from - 1) / from;
    return {first.x, first.y, end.x - first.x, end.y - first.y};
}

// The number of levels down to 1x1.
[[nodiscard]] int full_level_count(Size top);

}  // namespace mipwright
