#include "blend_taps.h"

#include "base/simd.h"

#include <limits>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "blend_taps.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace mipwright::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

constexpr hn::ScalableTag<float> floats;
constexpr int lanes = static_cast<int>(hn::MaxLanes(floats));
constexpr float huge = std::numeric_limits<float>::max();
using Lanes = hn::Vec<hn::ScalableTag<float>>;
using Texels = std::array<Lanes, 4>;

struct Range {
    Lanes least;
    Lanes greatest;

    HWY_INLINE static Range empty() { return {hn::Set(floats, huge), hn::Set(floats, -huge)}; }

    // Takes in the values of a tap that has at least that role. Without `Vary`, the caller has made sure of it.
    template <bool Vary>
    HWY_INLINE void widen(Lanes values, Lanes role, float least_role) {
        const auto counts = role >= hn::Set(floats, least_role);
        least = hn::Min(least, Vary ? hn::IfThenElse(counts, values, least) : values);
        greatest = hn::Max(greatest, Vary ? hn::IfThenElse(counts, values, greatest) : values);
    }
};

template <bool Vary>
HWY_INLINE Lanes term_of(const Tap& tap, int plane, int x) {
    const float* terms = tap.terms + plane * tap.term_stride;
    return Vary ? hn::LoadU(floats, terms + x) : hn::Set(floats, *terms);
}

HWY_INLINE Lanes texels_of(const Tap& tap, int plane, int x) {
    return hn::LoadU(floats, tap.texels + plane * tap.texel_stride + x);
}

HWY_INLINE Lanes colour_weight(Lanes alpha) {
    return hn::Clamp(alpha, hn::Set(floats, least_colour_weight), hn::Set(floats, greatest_colour_weight));
}

// Negative weights and uneven alpha together can leave next to nothing to divide by, which is what makes a halo.
// So the colour starts from the central lobe alone, and takes the full filter's only as far as the alpha is even.
template <bool Vary>
HWY_INLINE void weight_colours(const Blend& blend, int x, const Range& alpha, Texels& result) {
    Texels sums{hn::Zero(floats), hn::Zero(floats), hn::Zero(floats), hn::Zero(floats)};
    for (const Tap& tap : blend.taps) {
        if (!Vary && !tap.is_central()) {
            continue;
        }
        const Lanes weight =
            term_of<Vary>(tap, AxisTaps::soft_weight_plane, x) * colour_weight(texels_of(tap, alpha_plane, x));
        for (int plane = 0; plane < alpha_plane; ++plane) {
            sums[plane] += weight * texels_of(tap, plane, x);
        }
        sums[alpha_plane] += weight;
    }
    const Lanes evenness = blend.rings ? colour_weight(alpha.least) / colour_weight(alpha.greatest) : hn::Zero(floats);
    const Lanes per_weight = hn::Set(floats, 1) / sums[alpha_plane];
    for (int plane = 0; plane < alpha_plane; ++plane) {
        const Lanes soft = sums[plane] * per_weight;
        result[plane] =
            hn::IfThenElse(alpha.least == alpha.greatest, result[plane], soft + (result[plane] - soft) * evenness);
    }
}

template <bool Vary, bool Opaque>
void blend_row(const Blend& blend, FloatRow& row) {
    constexpr int read_planes = Opaque ? alpha_plane : 4;
    const int width = row.width();
    const std::size_t stride = row.plane_stride();
    float* planes = row.data();
    for (int x = 0; x < width; x += lanes) {
        Texels result{hn::Zero(floats), hn::Zero(floats), hn::Zero(floats), hn::Set(floats, Opaque ? 1 : 0)};
        std::array<Range, 4> central{Range::empty(), Range::empty(), Range::empty(), Range::empty()};
        Range alpha = Range::empty();
        for (const Tap& tap : blend.taps) {
            const Lanes weight = term_of<Vary>(tap, AxisTaps::weight_plane, x);
            const Lanes role = term_of<Vary>(tap, AxisTaps::role_plane, x);
            Texels texels;
            for (int plane = 0; plane < read_planes; ++plane) {
                texels[plane] = texels_of(tap, plane, x);
                result[plane] += weight * texels[plane];
            }
            if constexpr (!Opaque) {
                alpha.widen<Vary>(texels[alpha_plane], role, AxisTaps::outer);
            }
            if (Vary || tap.is_central()) {
                for (int plane = 0; plane < read_planes; ++plane) {
                    central[plane].widen<Vary>(texels[plane], role, AxisTaps::central);
                }
            }
        }
        for (int plane = 0; plane < read_planes; ++plane) {
            result[plane] = hn::Clamp(result[plane], central[plane].least, central[plane].greatest);
        }
        if (!Opaque && blend.weight_by_alpha && !hn::AllTrue(floats, alpha.least == alpha.greatest)) {
            weight_colours<Vary>(blend, x, alpha, result);
        }
        for (int plane = 0; plane < 4; ++plane) {
            // Targets differ on which zero is the lesser; adding one leaves only the positive.
            hn::Store(result[plane] + hn::Zero(floats), floats, planes + plane * stride + x);
        }
    }
}

void blend_any(const Blend& blend, FloatRow& result) {
    if (blend.opaque) {
        blend.terms_vary ? blend_row<true, true>(blend, result) : blend_row<false, true>(blend, result);
    } else {
        blend.terms_vary ? blend_row<true, false>(blend, result) : blend_row<false, false>(blend, result);
    }
}

void split(const FloatRow& row, int planes, int count, int start, FloatRow& even, FloatRow& odd) {
    for (int plane = 0; plane < planes; ++plane) {
        const float* from = row[plane].data();
        float* to_even = &even[plane][start];
        float* to_odd = &odd[plane][start];
        for (int x = 0; x < count; x += lanes) {
            Lanes at_even = hn::Zero(floats);
            Lanes at_odd = at_even;
            hn::LoadInterleaved2(floats, from + 2 * x, at_even, at_odd);
            hn::StoreU(at_even, floats, to_even + x);
            hn::StoreU(at_odd, floats, to_odd + x);
        }
    }
}

}  // namespace
}  // namespace mipwright::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace mipwright {

HWY_EXPORT(blend_any);
HWY_EXPORT(split);

void blend_taps(const Blend& blend, FloatRow& result) {
    HWY_DYNAMIC_DISPATCH(blend_any)(blend, result);
}

void split_even_and_odd(const FloatRow& row, int planes, int count, int start, FloatRow& even, FloatRow& odd) {
    HWY_DYNAMIC_DISPATCH(split)(row, planes, count, start, even, odd);
}

}  // namespace mipwright
#endif
