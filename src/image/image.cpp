#include "image/image.h"

#include <algorithm>
#include <bit>

namespace mipwright {

void Image::set_texel(int x, int y, const TexelCodes& codes) {
    std::uint8_t* at = row(y).data() + x * bytes_per_texel(format_);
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
        std::ranges::swap_ranges(row(y), row(size_.height - 1 - y));
    }
}

void Image::flip_left_to_right() {
    for (int y = 0; y < size_.height; ++y) {
        for (int x = 0; x < size_.width / 2; ++x) {
            const TexelCodes left = view().texel(x, y);
            set_texel(x, y, view().texel(size_.width - 1 - x, y));
            set_texel(size_.width - 1 - x, y, left);
        }
    }
}

Image converted(const ImageView& source, PixelFormat format) {
    Image result(source.size, format);
    const int from_max = max_code(source.format);
    for (int y = 0; y < source.size.height; ++y) {
        if (format == source.format) {
            std::ranges::copy(source.row(y), result.row(y).begin());
            continue;
        }
        for (int x = 0; x < source.size.width; ++x) {
            TexelCodes codes = source.texel(x, y);
            for (int& code : codes) {
                code = (code * max_code(format) + from_max / 2) / from_max;
            }
            result.set_texel(x, y, codes);
        }
    }
    return result;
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
