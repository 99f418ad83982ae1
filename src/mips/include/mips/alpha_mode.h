#pragma once

#include "image/statistics.h"
#include "mips/mip_settings.h"

namespace mipwright {

enum class AlphaMode { Opaque, Cutout, Blend, Coverage };
inline constexpr std::array<std::string_view, 4> alpha_mode_names{"opaque", "cutout", "blend", "coverage"};

inline constexpr double usual_alpha_cutoff = 0.5;

[[nodiscard]] constexpr bool is_cut_out(AlphaMode mode) {
    return mode == AlphaMode::Cutout || mode == AlphaMode::Coverage;
}

[[nodiscard]] inline AlphaMode alpha_mode_for(AlphaKind alpha, std::optional<AlphaMode> chosen,
                                              const MipSettings& mips) {
    if (chosen) {
        return *chosen;
    }
    if (alpha == AlphaKind::Opaque || mips.alpha_is_data) {
        return AlphaMode::Opaque;
    }
    // Whoever asks to keep coverage means to draw with an alpha test.
    return alpha == AlphaKind::Cutout || mips.alpha_coverage ? AlphaMode::Cutout : AlphaMode::Blend;
}

// What is drawn with an alpha test keeps its coverage. Where our filter dithers it, its alpha is that coverage, except
// in BC1, whose alpha has one bit. Clear texels that are not drawn take their neighbours' colour.
[[nodiscard]] inline MipSettings with_alpha(MipSettings mips, AlphaKind alpha, std::optional<AlphaMode> chosen,
                                            double cutoff, bool is_dithered = false) {
    const AlphaMode mode = alpha_mode_for(alpha, chosen, mips);
    if (alpha == AlphaKind::Opaque) {
        mips.alpha_coverage.reset();
    } else if (is_cut_out(mode) && !mips.alpha_coverage && is_dithered && mips.format != PixelFormat::Bc1) {
        mips.needs.alpha_test = cutoff;
    } else if (!mips.alpha_coverage && (mode == AlphaMode::Cutout || (is_cut_out(mode) && is_dithered))) {
        mips.alpha_coverage = cutoff;
    }
    mips.needs.fills_clear = alpha != AlphaKind::Opaque && mode != AlphaMode::Opaque && !mips.keep_clear_colour;
    return mips;
}

}  // namespace mipwright
