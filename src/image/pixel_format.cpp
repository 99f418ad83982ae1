#include "image/pixel_format.h"

#include <algorithm>

namespace mipwright {

PixelFormat plain_format(std::string_view channels, Component component) {
    const auto* match = std::ranges::find_if(
        format_infos, [&](const FormatInfo& info) { return info.channels == channels && info.component == component; });
    return static_cast<PixelFormat>(match - format_infos.begin());
}

std::size_t row_bytes(int width, PixelFormat format) {
    const std::size_t blocks = (width + block_size(format).width - 1) / block_size(format).width;
    return blocks * (is_compressed(format) ? info_of(format).blocks.bytes : bytes_per_texel(format));
}

int row_count(int height, PixelFormat format) {
    return (height + block_size(format).height - 1) / block_size(format).height;
}

Rect blocks_around(Rect rect, Size image, PixelFormat format) {
    const auto [across, down] = block_size(format);
    const int left = rect.x - rect.x % across;
    const int top = rect.y - rect.y % down;
    return {left, top, std::min(rounded_up(rect.right(), across), image.width) - left,
            std::min(rounded_up(rect.bottom(), down), image.height) - top};
}

Rect blocks_inside(Rect rect, Size image, PixelFormat format) {
    const auto [across, down] = block_size(format);
    const auto end = [](int edge, int step, int side) { return edge == side ? edge : edge - edge % step; };
    const int left = rounded_up(rect.x, across);
    const int top = rounded_up(rect.y, down);
    return {left, top, end(rect.right(), across, image.width) - left, end(rect.bottom(), down, image.height) - top};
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
