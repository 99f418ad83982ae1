// 8-bit sRGB to light and back, for a vector of texels. Highway includes this once for each target, hence the toggle.
#if defined(MIPWRIGHT_SRGB_LANES) == defined(HWY_TARGET_TOGGLE)
#ifdef MIPWRIGHT_SRGB_LANES
#undef MIPWRIGHT_SRGB_LANES
#else
#define MIPWRIGHT_SRGB_LANES
#endif

#include "image/srgb.h"

#include <hwy/highway.h>

#include <algorithm>
#include <array>

HWY_BEFORE_NAMESPACE();
namespace mipwright::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

inline constexpr hn::ScalableTag<float> floats;
inline constexpr hn::ScalableTag<std::int32_t> ints;
inline constexpr int lanes = static_cast<int>(hn::MaxLanes(floats));
using Lanes = hn::Vec<hn::ScalableTag<float>>;
using Packed = hn::Vec<hn::ScalableTag<std::int32_t>>;

// Tables would be exact, but gathering from them takes twice as long. Both polynomials are minimax fits, with the
// error counted in codes: 0.015 for this one, which gives the light that a code adds above the last of the
// straight toe, in units of `light_unit`...
inline constexpr int last_toe_code = 10;
inline constexpr std::array<float, 4> light_terms{-856.948532F, 467721.475F, 113859418.0F, 3.74587261e+09F};
inline constexpr double light_unit = 8.023428442619062e-14;
// ...and 0.04 for this one, of the root of light. It is exact for half the light, which lies close to a boundary.
inline constexpr std::array<float, 7> code_terms{-233.92829F,  847.874694F, -1248.1467F, 979.207076F,
                                                 -480.569229F, 401.277814F, -10.7543741F};

HWY_INLINE Lanes all(float value) {
    return hn::Set(floats, value);
}

// How far R, G and B each lie above the toe, and 0 for alpha.
HWY_INLINE Packed above_toe(Packed texels) {
#if HWY_TARGET == HWY_SCALAR
    const auto excess = [&](int shift) {
        return std::max((hn::GetLane(texels) >> shift & 255) - last_toe_code, 0) << shift;
    };
    return hn::Set(ints, excess(0) | excess(8) | excess(16));
#else
    constexpr hn::Repartition<std::uint8_t, hn::ScalableTag<std::int32_t>> bytes;
    const Packed toes = hn::Set(ints, static_cast<std::int32_t>(0xFF000000U | 0x010101U * last_toe_code));
    return hn::BitCast(ints, hn::SaturatedSub(hn::BitCast(bytes, texels), hn::BitCast(bytes, toes)));
#endif
}

// A step of Horner's rule. `factor` has at most 16 bits, so that the sum is exact in a double,
// and is rounded once on every processor.
HWY_INLINE Lanes fused_step(Lanes sum, Lanes factor, float term) {
#if HWY_NATIVE_FMA
    return hn::MulAdd(sum, factor, all(term));
#else
    std::array<float, lanes> sums{};
    std::array<float, lanes> factors{};
    hn::StoreU(sum, floats, sums.data());
    hn::StoreU(factor, floats, factors.data());
    for (int lane = 0; lane < lanes; ++lane) {
        sums[lane] = static_cast<float>(double{sums[lane]} * factors[lane] + term);
    }
    return hn::LoadU(floats, sums.data());
#endif
}

// Green is not shifted down: its terms are scaled up instead, by powers of two, which changes no rounding.
template <int Plane>
inline constexpr float scale_of = Plane == 1 ? 256 : 1;

template <int Plane>
HWY_INLINE Lanes light_above_toe(Packed excess) {
    const Lanes code = hn::ConvertTo(floats, Plane == 2 ? hn::ShiftRight<16>(excess)
                                                        : hn::And(excess, hn::Set(ints, 255 << 8 * Plane)));
    float scale = scale_of<Plane>;
    Lanes light = code + all(light_terms[0] * scale);
    for (std::size_t term = 1; term < light_terms.size(); ++term) {
        scale *= scale_of<Plane>;
        light = fused_step(light, code, light_terms[term] * scale);
    }
    return light * code;
}

// From sums of `light_above_toe` and of the codes' shares of the toe.
template <int Plane>
HWY_INLINE Lanes linear_rgb_of(Lanes curve, Lanes toe, float share) {
    constexpr double scale = scale_of<Plane>;
    constexpr auto unit = static_cast<float>(light_unit / (scale * scale * scale * scale * scale));
    return curve * all(unit * share) + toe * all(static_cast<float>(1 / (255 * srgb_toe_slope)) * share);
}

// Adding 2^23 rounds a float and leaves it in the lowest byte, under two clear ones.
HWY_INLINE Packed rounded(Lanes code) {
    return hn::BitCast(ints, code + all(0x1p23F));
}

template <bool Srgb>
HWY_INLINE Packed code_of(Lanes value) {
    if constexpr (!Srgb) {
        return rounded(value * all(255) + all(round_half_up - 0.5F));
    }
    const Lanes root = hn::And(hn::Sqrt(value), hn::BitCast(floats, hn::Set(ints, ~255)));
    Lanes code = all(code_terms[0]);
    for (std::size_t term = 1; term < code_terms.size(); ++term) {
        code = fused_step(code, root, code_terms[term]);
    }
    const Lanes toe = value * all(static_cast<float>(255 * srgb_toe_slope)) + all(round_half_up - 0.5F);
    return rounded(hn::IfThenElse(value <= all(static_cast<float>(srgb_toe_light)), toe, code));
}

}  // namespace mipwright::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
