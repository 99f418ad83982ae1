#pragma once

// Include this before Highway. Kernels keep vectors in arrays, which the scalable targets do not allow,
// and SSSE3 would only lengthen the build.
#define HWY_DISABLED_TARGETS (HWY_SSSE3 | HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128 | HWY_RVV)

namespace mipwright {

// The most 32-bit lanes in a vector of any target.
inline constexpr int max_lanes = 16;

}  // namespace mipwright
