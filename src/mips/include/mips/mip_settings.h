#pragma once

#include "image/image.h"

#include <array>
#include <optional>
#include <string_view>

namespace mipwright {

enum class Filter { Box };
inline constexpr std::array<std::string_view, 1> filter_names{"box"};

// What lies beyond an image's edge.
enum class Wrap { Clamp, Repeat, Mirror };
inline constexpr std::array<std::string_view, 3> wrap_names{"clamp", "repeat", "mirror"};

// The texel from 0 to `size` - 1 that stands at `position`.
[[nodiscard]] constexpr int wrapped(int position, int size, Wrap wrap) {
    if (wrap == Wrap::Clamp) {
        return position < 0 ? 0 : (position < size ? position : size - 1);
    }
    const int period = wrap == Wrap::Repeat ? size : 2 * size;
    const int phase = (position % period + period) % period;
    return phase < size ? phase : period - 1 - phase;
}

struct MipSettings {
    Filter filter = Filter::Box;
    std::optional<ColourSpace> colour_space;  // Empty: the input's.
    Wrap wrap = Wrap::Repeat;                 // For gutters and scenes. The box never reads past an edge.
    std::optional<int> levels;                // Empty: down to 1x1.
    std::optional<double> alpha_coverage;     // Keep the share of texels with alpha above this.
    bool alpha_is_data = false;
    std::optional<PixelFormat> format;  // Empty: the input's.

    bool operator==(const MipSettings&) const = default;
};

}  // namespace mipwright
