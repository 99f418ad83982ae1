#pragma once

#include "base/bytes.h"

namespace mipwright {

inline constexpr std::size_t unfilter_overread_bytes = 1;

// `filtered` is a PNG row of 3 or 4 bytes a texel, after its filter's number. `above` is the row before, as RGBA.
// False for a filter that does not exist.
[[nodiscard]] bool unfilter_to_rgba(const std::uint8_t* filtered, int channels, const std::uint8_t* above,
                                    std::span<std::uint8_t> row);

}  // namespace mipwright
