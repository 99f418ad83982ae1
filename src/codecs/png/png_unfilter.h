#pragma once

#include "base/geometry.h"
#include "base/progress.h"

#include <cstdint>

namespace mipwright {

inline constexpr std::size_t unfilter_overread_bytes = 1;
inline constexpr int rows_unfiltered_together = 4;

// `filtered` is PNG's rows of 3 or 4 bytes a texel, each after its filter's number. It may overlap `texels`, if it
// stays that many rows ahead. False for a filter that does not exist. Advances `progress` by the rows done.
[[nodiscard]] bool unfilter_to_rgba(const std::uint8_t* filtered, int channels, Size size, std::uint8_t* texels,
                                    Progress& progress);

}  // namespace mipwright
