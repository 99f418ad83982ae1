#pragma once

#include "image/pixel_format.h"

#include <bit>
#include <cstdint>
#include <vector>

namespace mipwright {

// The value of each code of an integer component.
[[nodiscard]] const std::vector<float>& values_by_code(Component component, ColourSpace space);

// Exact rounding to 8-bit sRGB without a power. Floats that share their upper 16 bits span at most one boundary
// between codes, so a bucket's entry is its first code, in 16.16, and as much as carries the lower bits over there.
struct Srgb8Buckets {
    static constexpr float least_light = 0x1p-13F;  // Anything less is code 0 as well.
    static constexpr int first = std::bit_cast<std::int32_t>(least_light) >> 16;
    static constexpr int last = std::bit_cast<std::int32_t>(1.0F) >> 16;

    std::array<std::int32_t, last - first + 1> entries{};

    [[nodiscard]] static const Srgb8Buckets& get();
};

// `light` is from 0 to 1.
[[nodiscard]] int nearest_srgb8(float light);
[[nodiscard]] int nearest_srgb16(float light);

}  // namespace mipwright
