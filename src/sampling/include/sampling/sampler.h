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

enum class Background { Black, Grey, White, Magenta };
inline constexpr std::array<std::string_view, 4> background_names{"black", "grey", "white", "magenta"};

inline constexpr int usual_reads = 8;
inline constexpr int most_reads = 16;

// How the game reads the texture.
struct SamplerSettings {
    std::optional<Sampling> sampling;  // Empty: nearest for an atlas of small cells, else linear.
    std::optional<int> reads;          // By our filter; 0 is the plain sampler. Empty: see `reads_for`.
    int aniso = 1;
    double lod_bias = 0;
    bool no_mips = false;
    std::optional<AlphaMode> alpha_mode;  // Empty: what each image's alpha calls for.
    double alpha_cutoff = usual_alpha_cutoff;
    bool multisample = false;
    double tile_size = 1;          // The image's or a cell's width in the world, in metres.
    std::optional<Screen> screen;  // Empty: the editor's own view, or 1080p without one.

    std::optional<double> nearest;  // To a model, in metres. Empty: its cameras tell.
    std::optional<Background> background;

    // Only what changes the texels of a chain.
    [[nodiscard]] SamplerSettings for_texels() const {
        return {.reads = reads, .alpha_mode = alpha_mode, .alpha_cutoff = alpha_cutoff};
    }
    // A lone image is drawn by a game's own shader, and an atlas by ours.
    [[nodiscard]] int reads_for(bool is_atlas) const { return reads.value_or(is_atlas && !no_mips ? usual_reads : 0); }
    bool operator==(const SamplerSettings&) const = default;
};

// Where the tap with that number, from 1, lies along a footprint of length 1. It works on vectors of taps too.
template <typename Number, typename Numbers>
[[nodiscard]] constexpr Numbers tap_offset(Number tap, Numbers taps) {
    return tap / (taps + 1) - Number{0.5};
}

// For the fraction of `place.z` in the shaders.
[[nodiscard]] constexpr float seamless_flags(Edges edges) {
    return (edges.across == Wrap::Repeat ? 0.0625F : 0) + (edges.down == Wrap::Repeat ? 0.125F : 0);
}

// What keeps our filter's reads from a cell's neighbours. In level L they stay `texel_reach` x 2^L - `gutter` texels of
// level 0 inside the cell.
struct Containment {
    double texel_reach = 0;
    double gutter = 0;
    bool layers_repeat = false;  // The sampler itself wraps a seamless cell.

    bool operator==(const Containment&) const = default;
};

// Sampler settings with nothing left automatic.
struct Sampler {
    Sampling sampling = Sampling::Linear;
    int aniso = 1;
    double lod_bias = 0;
    int max_lod = 0;
    double alpha_cutoff = usual_alpha_cutoff;
    bool multisample = false;
    int reads = 0;
    Containment containment;

    // What to set on the texture. Our filter makes square texels of bilinear reads.
    [[nodiscard]] Sampling filter() const { return reads > 0 ? Sampling::Linear : sampling; }
    [[nodiscard]] Sampler without_our_filter() const {
        return {sampling, aniso, lod_bias, max_lod, alpha_cutoff, multisample};
    }

    // It reads level 0 alone.
    [[nodiscard]] Sampler for_reference() const { return {.sampling = sampling, .alpha_cutoff = alpha_cutoff}; }
    // For a lone image. `last_level` is the last that may be read, unless the settings turn mips off.
    [[nodiscard]] static Sampler of(const SamplerSettings& settings, Sampling automatic, int last_level) {
        return {settings.sampling.value_or(automatic),
                settings.aniso,
                settings.lod_bias,
                settings.no_mips ? 0 : last_level,
                settings.alpha_cutoff,
                settings.multisample || settings.alpha_mode == AlphaMode::Coverage,
                settings.reads_for(false)};
    }

    bool operator==(const Sampler&) const = default;
};

}  // namespace mipwright
