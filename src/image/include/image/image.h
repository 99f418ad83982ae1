#pragma once

#include "base/bytes.h"
#include "base/geometry.h"

#include <array>
#include <span>
#include <string_view>
#include <vector>

namespace mipwright {

enum class PixelFormat { Rgba8, Rgba16 };
inline constexpr std::array<std::string_view, 2> pixel_format_names{"rgba8", "rgba16"};

// How R, G and B are coded. Alpha is always linear.
enum class ColourSpace { Srgb, Linear };
inline constexpr std::array<std::string_view, 2> colour_space_names{"srgb", "linear"};

[[nodiscard]] constexpr std::string_view name_of(PixelFormat format) {
    return pixel_format_names.at(static_cast<std::size_t>(format));
}

[[nodiscard]] constexpr std::size_t bytes_per_texel(PixelFormat format) {
    return format == PixelFormat::Rgba8 ? 4 : 8;
}

// The code that stands for 1.
[[nodiscard]] constexpr int max_code(PixelFormat format) {
    return format == PixelFormat::Rgba8 ? 255 : 65535;
}

// R, G, B and A as stored.
using TexelCodes = std::array<int, 4>;

// Uncompressed texels that someone else owns. Row 0 is the top row.
struct ImageView {
    ByteSpan bytes;
    Size size;
    std::size_t row_stride = 0;  // In bytes. Lets a cell be a view into its sheet.
    PixelFormat format = PixelFormat::Rgba8;

    [[nodiscard]] ByteSpan row(int y) const {
        return bytes.subspan(y * row_stride, size.width * bytes_per_texel(format));
    }

    [[nodiscard]] ImageView region(Rect rect) const {
        return {bytes.subspan(rect.y * row_stride + rect.x * bytes_per_texel(format)), rect.size(), row_stride, format};
    }

    [[nodiscard]] TexelCodes texel(int x, int y) const {
        const std::uint8_t* at = bytes.data() + y * row_stride + x * bytes_per_texel(format);
        if (format == PixelFormat::Rgba8) {
            return {at[0], at[1], at[2], at[3]};
        }
        std::array<std::uint16_t, 4> codes{};
        std::memcpy(codes.data(), at, sizeof codes);
        return {codes[0], codes[1], codes[2], codes[3]};
    }
};

// Owns tightly packed texels, which start as transparent black.
class Image {
public:
    Image() = default;
    Image(Size size, PixelFormat format)
        : size_(size), format_(format), bytes_(size.area() * bytes_per_texel(format)) {}

    [[nodiscard]] Size size() const { return size_; }
    [[nodiscard]] PixelFormat format() const { return format_; }
    [[nodiscard]] ByteSpan bytes() const { return bytes_; }
    [[nodiscard]] std::span<std::uint8_t> bytes() { return bytes_; }
    [[nodiscard]] std::span<std::uint8_t> row(int y) { return bytes().subspan(y * row_bytes(), row_bytes()); }
    [[nodiscard]] ImageView view() const { return {bytes_, size_, row_bytes(), format_}; }

    void set_texel(int x, int y, const TexelCodes& codes);
    void fill(Rect rect, const TexelCodes& codes);
    void flip_top_to_bottom();
    void flip_left_to_right();

    bool operator==(const Image&) const = default;

private:
    [[nodiscard]] std::size_t row_bytes() const { return size_.width * bytes_per_texel(format_); }

    Size size_;
    PixelFormat format_ = PixelFormat::Rgba8;
    Bytes bytes_;
};

// A copy with each code rounded to the nearest in `format`.
[[nodiscard]] Image converted(const ImageView& source, PixelFormat format);

// A mip chain, largest level first. It has at least one level.
struct Texture {
    std::vector<Image> levels;
    ColourSpace colour_space = ColourSpace::Srgb;

    [[nodiscard]] static Texture of(Image image, ColourSpace colour_space = ColourSpace::Srgb);

    [[nodiscard]] Size size() const { return levels.front().size(); }
    [[nodiscard]] PixelFormat format() const { return levels.front().format(); }
    [[nodiscard]] int level_count() const { return static_cast<int>(levels.size()); }
    [[nodiscard]] std::size_t byte_size() const;
};

// The size that GPUs expect of a level: each side halved and rounded down, but at least 1.
[[nodiscard]] Size level_size(Size top, int level);

// The number of levels down to 1x1.
[[nodiscard]] int full_level_count(Size top);

}  // namespace mipwright
