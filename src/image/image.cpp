#include "image/image.h"

#include "platform/memory.h"

#include <algorithm>
#include <bit>
#include <cassert>

namespace mipwright {

TexelCodes ImageView::texel(int x, int y) const {
    assert(format == PixelFormat::Rgba8 || format == PixelFormat::Rgba16);
    const std::uint8_t* at = bytes.data() + y * row_stride + x * bytes_per_texel(format);
    if (format == PixelFormat::Rgba8) {
        return {at[0], at[1], at[2], at[3]};
    }
    std::array<std::uint16_t, 4> codes{};
    std::memcpy(codes.data(), at, bytes_per_texel(PixelFormat::Rgba16));
    return {codes[0], codes[1], codes[2], codes[3]};
}

Image::Image(Size size, PixelFormat format, std::shared_ptr<std::uint8_t> texels)
    : size_(size), format_(format), texels_(std::move(texels)) {}

Image Image::unwritten(Size size, PixelFormat format) {
    return {size, format, allocate_bulk(image_bytes(size, format))};
}

Image::Image(Size size, PixelFormat format) : Image(unwritten(size, format)) {
    std::ranges::fill(writable_bytes(), 0);
}

Image::Image(const ImageView& source) : Image(unwritten(source.size, source.format)) {
    for (int y = 0; y < row_count(size_.height, format_); ++y) {
        std::ranges::copy(source.row(y), writable_row(y).begin());
    }
}

std::span<std::uint8_t> Image::writable_bytes() {
    if (texels_.use_count() > 1) {
        *this = Image(view());
    }
    return {texels_.get(), image_bytes(size_, format_)};
}

std::span<std::uint8_t> Image::writable_row(int y) {
    const std::size_t length = row_bytes(size_.width, format_);
    return writable_bytes().subspan(y * length, length);
}

void Image::set_texel(int x, int y, const TexelCodes& codes) {
    std::uint8_t* at = writable_row(y).data() + x * bytes_per_texel(format_);
    for (const int code : codes) {
        *at++ = static_cast<std::uint8_t>(code);
        if (format_ == PixelFormat::Rgba16) {
            *at++ = static_cast<std::uint8_t>(code >> 8);
        }
    }
}

void Image::fill(Rect rect, const TexelCodes& codes) {
    for (int y = rect.y; y < rect.bottom(); ++y) {
        for (int x = rect.x; x < rect.right(); ++x) {
            set_texel(x, y, codes);
        }
    }
}

void Image::flip_top_to_bottom() {
    for (int y = 0; y < size_.height / 2; ++y) {
        std::ranges::swap_ranges(writable_row(y), writable_row(size_.height - 1 - y));
    }
}

void Image::flip_left_to_right() {
    const std::size_t texel_bytes = bytes_per_texel(format_);
    for (int y = 0; y < size_.height; ++y) {
        const std::span<std::uint8_t> row = writable_row(y);
        for (int x = 0; x < size_.width / 2; ++x) {
            std::ranges::swap_ranges(row.subspan(x * texel_bytes, texel_bytes), row.last((x + 1) * texel_bytes));
        }
    }
}

void Image::transpose() {
    const std::size_t texel_bytes = bytes_per_texel(format_);
    Image turned = unwritten({size_.height, size_.width}, format_);
    for (int x = 0; x < size_.width; ++x) {
        std::uint8_t* to = turned.writable_row(x).data();
        for (int y = 0; y < size_.height; ++y, to += texel_bytes) {
            std::memcpy(to, texels_.get() + size_.index_at(x, y) * texel_bytes, texel_bytes);
        }
    }
    *this = turned;
}

bool Image::operator==(const Image& other) const {
    return size_ == other.size_ && format_ == other.format_ &&
           (texels_ == other.texels_ || std::ranges::equal(bytes(), other.bytes()));
}

Texture Texture::of(Image image, ColourSpace colour_space) {
    Texture texture{.colour_space = colour_space};
    texture.levels.push_back(std::move(image));
    return texture;
}

std::size_t Texture::byte_size() const {
    std::size_t total = 0;
    for (const Image& level : levels) {
        total += level.bytes().size();
    }
    return total;
}

Size level_size(Size top, int level) {
    return {std::max(1, top.width >> level), std::max(1, top.height >> level)};
}

int full_level_count(Size top) {
    return static_cast<int>(std::bit_width(static_cast<unsigned>(std::max(top.width, top.height))));
}

}  // namespace mipwright
