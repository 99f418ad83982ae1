#pragma once

#include "image/pixel_format.h"

#include <cstdint>
#include <vector>

namespace mipwright {

// The value of each code of an integer component.
[[nodiscard]] const std::vector<float>& values_by_code(Component component, ColourSpace space);

// Exact rounding to 8-bit sRGB without a power. Codes are over 1/3300 apart in light,
// so a bucket of 1/4096 holds at most one boundary, and one comparison settles it.
struct Srgb8Buckets {
    static constexpr int count = 4096;

    std::array<std::int32_t, count + 1> first_code{};
    std::array<float, count + 1> next_code_starts{};

    [[nodiscard]] static const Srgb8Buckets& get();
};

// `light` is from 0 to 1.
[[nodiscard]] int nearest_srgb8(float light);
[[nodiscard]] int nearest_srgb16(float light);

}  // namespace mipwright
