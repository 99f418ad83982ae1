#pragma once

#include <cmath>

namespace mipwright {

// The transfer functions of IEC 61966-2-1, which are straight lines below these points.
inline constexpr double srgb_toe_coded = 0.04045;
inline constexpr double srgb_toe_light = 0.0031308;
inline constexpr double srgb_toe_slope = 12.92;

[[nodiscard]] inline double srgb_to_linear(double coded) {
    return coded <= srgb_toe_coded ? coded / srgb_toe_slope : std::pow((coded + 0.055) / 1.055, 2.4);
}

[[nodiscard]] inline double linear_to_srgb(double light) {
    return light <= srgb_toe_light ? light * srgb_toe_slope : 1.055 * std::pow(light, 1 / 2.4) - 0.055;
}

// Added to an 8-bit code before it is truncated. The excess lets an exact tie round up despite the floats' error.
inline constexpr float round_half_up = 0.5002F;

}  // namespace mipwright
