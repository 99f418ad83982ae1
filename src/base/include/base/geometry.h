#pragma once

#include <algorithm>
#include <cstddef>
#include <string>
#include <string_view>

namespace mipwright {

// The longest side of any image, page or rendering. It is what current GPUs take.
inline constexpr int max_image_side = 16384;

struct Size {
    int width = 0;
    int height = 0;

    [[nodiscard]] std::size_t area() const { return static_cast<std::size_t>(width) * height; }
    // Of a texel, where they are listed row by row.
    [[nodiscard]] std::size_t index_at(int x, int y) const { return static_cast<std::size_t>(width) * y + x; }
    bool operator==(const Size&) const = default;
};

// In texels from the top left.
struct Rect {
    int x = 0;
    int y = 0;
    int width = 0;
    int height = 0;

    [[nodiscard]] int right() const { return x + width; }
    [[nodiscard]] int bottom() const { return y + height; }
    [[nodiscard]] Size size() const { return {width, height}; }
    [[nodiscard]] bool contains(int at_x, int at_y) const {
        return at_x >= x && at_x < right() && at_y >= y && at_y < bottom();
    }
    [[nodiscard]] bool contains(Rect other) const { return overlap(other) == other; }
    // Without area where there is none.
    [[nodiscard]] Rect overlap(Rect other) const {
        const int left = std::max(x, other.x);
        const int top = std::max(y, other.y);
        return {left, top, std::max(std::min(right(), other.right()) - left, 0),
                std::max(std::min(bottom(), other.bottom()) - top, 0)};
    }
    [[nodiscard]] bool fits_in(Size outer) const {
        return x >= 0 && y >= 0 && right() <= outer.width && bottom() <= outer.height;
    }
    bool operator==(const Rect&) const = default;
};

// "16x32".
[[nodiscard]] std::string to_string(Size size);

// Reads "16x32". Throws InputError for anything else, and for a size that `require_valid_size` refuses.
[[nodiscard]] Size parse_size(std::string_view text);

// Throws InputError unless both sides are from 1 to `max_image_side`. `what` starts the message: "the image".
void require_valid_size(Size size, std::string_view what);

[[nodiscard]] constexpr int rounded_up(int texels, int step) {
    return (texels + step - 1) / step * step;
}

}  // namespace mipwright
