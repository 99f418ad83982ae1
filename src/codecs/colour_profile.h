#pragma once

#include "image/image.h"

#include <glm/vec2.hpp>

#include <optional>
#include <string>

namespace mipwright {

// In CIE xy. These are sRGB's.
struct Primaries {
    glm::dvec2 red{0.64, 0.33};
    glm::dvec2 green{0.3, 0.6};
    glm::dvec2 blue{0.15, 0.06};
    glm::dvec2 white{0.3127, 0.329};
};

inline constexpr Primaries bt601_625_primaries{{0.64, 0.33}, {0.29, 0.6}, {0.15, 0.06}};
inline constexpr Primaries bt601_525_primaries{{0.63, 0.34}, {0.31, 0.595}, {0.155, 0.07}};
inline constexpr Primaries bt2020_primaries{{0.708, 0.292}, {0.17, 0.797}, {0.131, 0.046}};
inline constexpr Primaries display_p3_primaries{{0.68, 0.32}, {0.265, 0.69}, {0.15, 0.06}};

// Either an ICC profile, or primaries and a curve.
struct ColourProfile {
    Bytes icc;
    Primaries primaries;
    std::optional<double> gamma;  // Light is a code to this power. Empty: sRGB's curve.
    std::string unsupported;      // What it names that we cannot convert from.
};

// Video is shown on displays of this gamma (ITU-R BT.1886).
inline constexpr double video_gamma = 2.4;

// Notes in each layer what the file says. A profile that amounts to sRGB is dropped, and so is one that is damaged.
[[nodiscard]] TextureLayers with_profile(TextureLayers texture, ColourProfile profile);

// `icc` may be empty.
[[nodiscard]] inline TextureLayers with_icc(TextureLayers texture, ByteSpan icc) {
    return icc.empty() ? texture : with_profile(std::move(texture), {.icc = {icc.begin(), icc.end()}});
}

}  // namespace mipwright
