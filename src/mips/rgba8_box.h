#pragma once

#include "cascade.h"

namespace mipwright {

// The commonest job of all, the box on four bytes a texel, done in one pass over memory.
struct Rgba8Box {
    ImageView top;  // rgba8 or bgra8, as the levels are.
    ColourSpace space = ColourSpace::Srgb;
    bool weight_by_alpha = true;
};

// How many of the first `sizes` this way serves: it needs each to be exactly half the one before.
[[nodiscard]] std::size_t count_halvings(Size top, std::span<const Size> sizes);

// Fills that many `levels`, and returns the last one unrounded, for the cascade to go on from.
// Advances `progress` by the texels made.
[[nodiscard]] FloatImage halve_rgba8(const Rgba8Box& job, std::span<Image> levels, Progress& progress);

}  // namespace mipwright
