#include "image/pixel_format.h"

#include <algorithm>

namespace mipwright {

PixelFormat plain_format(std::string_view channels, Component component) {
    const auto* match = std::ranges::find_if(
        format_infos, [&](const FormatInfo& info) { return info.channels == channels && info.component == component; });
    return static_cast<PixelFormat>(match - format_infos.begin());
}

std::size_t row_bytes(int width, PixelFormat format) {
    return row_count(width, format) * (is_compressed(format) ? info_of(format).block_bytes : bytes_per_texel(format));
}

int row_count(int height, PixelFormat format) {
    return is_compressed(format) ? (height + block_side - 1) / block_side : height;
}

std::size_t image_bytes(Size size, PixelFormat format) {
    return row_bytes(size.width, format) * row_count(size.height, format);
}

PixelFormat plain_format(PixelFormat format) {
    return plain_format(info_of(format).channels, info_of(format).component);
}

PixelFormat rgba_format(Component component) {
    return plain_format("rgba", component);
}

PixelFormat writable_format(PixelFormat format) {
    return format < PixelFormat::Bc2 ? format : plain_format(format);
}

ColourSpace usual_colour_space(PixelFormat format) {
    return holds_colour(format) && !is_float(format) ? ColourSpace::Srgb : ColourSpace::Linear;
}

}  // namespace mipwright
