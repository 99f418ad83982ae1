#pragma once

#include "mips/alpha_mode.h"

namespace mipwright {

enum class Sampling { Linear, Nearest };
inline constexpr std::array<std::string_view, 2> sampling_names{"linear", "nearest"};

enum class Screen { FullHd, UltraHd, Headset };
inline constexpr std::array<std::string_view, 3> screen_names{"1080p", "4k", "headset"};

// How many pixels a metre takes at the centre, from a metre away: 1080 and 2160 rows over 60 degrees, and 2000 over
// 100.
[[nodiscard]] constexpr double focal_pixels_of(Screen screen) {
    return std::array{935.3, 1870.6, 839.1}.at(static_cast<std::size_t>(screen));
}

// How the game reads the texture.
struct SamplerSettings {
    std::optional<Sampling> sampling;  // Empty: nearest for an atlas of small cells, else linear.
    int aniso = 1;
    double lod_bias = 0;
    bool no_mips = false;
    std::optional<AlphaMode> alpha_mode;  // Empty: what each image's alpha calls for.
    double alpha_cutoff = usual_alpha_cutoff;
    bool multisample = false;
    double tile_size = 1;          // The image's or a cell's width in the world, in metres.
    std::optional<Screen> screen;  // Empty: the editor's own view, or 1080p without one.

    bool operator==(const SamplerSettings&) const = default;
};

// Where the tap with that number, from 1, lies along a footprint of length 1. It works on vectors of taps too.
template <typename Number, typename Numbers>
[[nodiscard]] constexpr Numbers tap_offset(Number tap, Numbers taps) {
    return tap / (taps + 1) - Number{0.5};
}

// Sampler settings with nothing left automatic.
struct Sampler {
    Sampling sampling = Sampling::Linear;
    int aniso = 1;
    double lod_bias = 0;
    int max_lod = 0;
    double alpha_cutoff = 0.5;
    bool multisample = false;

    // `last_level` is the last that may be read, unless the settings turn mips off.
    [[nodiscard]] static Sampler of(const SamplerSettings& settings, Sampling automatic, int last_level) {
        return {settings.sampling.value_or(automatic),
                settings.aniso,
                settings.lod_bias,
                settings.no_mips ? 0 : last_level,
                settings.alpha_cutoff,
                settings.multisample || settings.alpha_mode == AlphaMode::Coverage};
    }

    bool operator==(const Sampler&) const = default;
};

}  // namespace mipwright
