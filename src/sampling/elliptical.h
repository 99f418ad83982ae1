#pragma once

#include "sampling/surface.h"

namespace mipwright {

// Heckbert's elliptical weighted average of one level, which is how Mesa's software driver filters anisotropically.
// It is for a surface without a window.
[[nodiscard]] glm::vec4 elliptical_average(const Surface& surface, const Probe& probe);

}  // namespace mipwright
