#include "base/geometry.h"

#include "base/error.h"
#include "base/text.h"

#include <fmt/core.h>

namespace mipwright {

std::string to_string(Size size) {
    return fmt::format("{}x{}", size.width, size.height);
}

Size parse_size(std::string_view text) {
    const std::size_t cross = text.find_first_of("xX");
    const auto width = parse_integer(text.substr(0, cross));
    const auto height = cross == std::string_view::npos ? std::nullopt : parse_integer(text.substr(cross + 1));
    if (!width || !height) {
        throw InputError({}, fmt::format("\"{}\" is not a size", text), "write it as WIDTHxHEIGHT, such as 16x16");
    }
    const Size size{*width, *height};
    require_valid_size(size, "the size");
    return size;
}

void require_valid_size(Size size, std::string_view what) {
    if (size.width <= 0 || size.height <= 0) {
        throw InputError({}, fmt::format("{} is {}, but a side cannot be zero or less", what, to_string(size)));
    }
    if (size.width > max_image_side || size.height > max_image_side) {
        throw InputError({},
                         fmt::format("{} is {}, over the limit of {} a side", what, to_string(size), max_image_side));
    }
}

}  // namespace mipwright
