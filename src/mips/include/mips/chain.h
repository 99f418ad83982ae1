#pragma once

#include "base/progress.h"
#include "image/image.h"
#include "mips/mip_settings.h"

#include <span>
#include <vector>

namespace mipwright {

// The sizes of the levels that `settings` asks for, level 0 included.
[[nodiscard]] std::vector<Size> chain_sizes(Size top, const MipSettings& settings);

// Filters `top` to each of `sizes` in turn. Each level comes from the unrounded light of the one before,
// so every stored texel is rounded once. `space` applies where the settings name none.
[[nodiscard]] std::vector<Image> filter_levels(const ImageView& top, ColourSpace space, std::span<const Size> sizes,
                                               const MipSettings& settings, Progress& progress);

// The whole chain. Level 0 is `top`, texel for texel, unless the settings change its format.
[[nodiscard]] Texture make_mips(const ImageView& top, ColourSpace space, const MipSettings& settings,
                                Progress& progress);

// The chain that games often make at run time, kept only to compare with: it averages sRGB codes, truncates,
// ignores alpha, drops the last row and column of an odd size, and stops after ten levels.
[[nodiscard]] Texture make_naive_mips(const ImageView& top, ColourSpace space, Progress& progress);

}  // namespace mipwright
