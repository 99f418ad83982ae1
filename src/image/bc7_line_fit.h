// Fits BC7's lines of colours to texels. Each lane of a vector is a block of its own, so the width of the vectors
// changes no result. Highway includes this once for each target, which is what the toggle is for.
#if defined(MIPWRIGHT_BC7_LINE_FIT) == defined(HWY_TARGET_TOGGLE)
#ifdef MIPWRIGHT_BC7_LINE_FIT
#undef MIPWRIGHT_BC7_LINE_FIT
#else
#define MIPWRIGHT_BC7_LINE_FIT
#endif

#include "bc7_block.h"

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace mipwright::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

inline constexpr hn::ScalableTag<float> floats;
using Lanes = hn::Vec<hn::ScalableTag<float>>;
using LaneMask = hn::Mask<hn::ScalableTag<float>>;
using Plane = std::array<Lanes, block_texels>;
template <int Channels>
using Colour = std::array<Lanes, Channels>;

inline constexpr float no_fit = 1e30F;

HWY_INLINE Lanes all(float value) {
    return hn::Set(floats, value);
}

template <std::size_t Channels>
HWY_INLINE Lanes dot(const std::array<Lanes, Channels>& one, const std::array<Lanes, Channels>& other) {
    Lanes sum = one[0] * other[0];
    for (std::size_t channel = 1; channel < Channels; ++channel) {
        sum += one[channel] * other[channel];
    }
    return sum;
}

// Sums over some texels, from which their mean and their spread follow.
template <int Channels>
struct Moments {
    static constexpr int count = Channels * (Channels + 3) / 2;

    std::array<Lanes, count> sums;  // Of each channel, then of the product of each pair.

    HWY_INLINE static Moments of(const Colour<Channels>& texel) {
        Moments moments;
        for (int one = 0, at = Channels; one < Channels; ++one) {
            moments.sums[one] = texel[one];
            for (int other = 0; other <= one; ++other) {
                moments.sums[at++] = texel[one] * texel[other];
            }
        }
        return moments;
    }
};

template <int Channels>
struct Spread {
    Colour<Channels> axis;  // The direction of the greatest spread, at any length.
    Lanes along;            // The sum of squares that it explains.
    Lanes total;
};

// By power iteration, from the channel that varies most.
template <int Channels>
HWY_INLINE Spread<Channels> spread_of(const Moments<Channels>& moments, Lanes per_texel, int iterations) {
    std::array<Colour<Channels>, Channels> scatter;
    for (int one = 0, at = Channels; one < Channels; ++one) {
        for (int other = 0; other <= one; ++other) {
            scatter[one][other] = scatter[other][one] =
                moments.sums[at++] - moments.sums[one] * moments.sums[other] * per_texel;
        }
    }
    Spread<Channels> spread{scatter[0], scatter[0][0], scatter[0][0]};
    for (int one = 1; one < Channels; ++one) {
        const LaneMask wider = scatter[one][one] > spread.along;
        for (int other = 0; other < Channels; ++other) {
            spread.axis[other] = hn::IfThenElse(wider, scatter[one][other], spread.axis[other]);
        }
        spread.along = hn::Max(spread.along, scatter[one][one]);
        spread.total += scatter[one][one];
    }
    const Lanes scale = all(1) / hn::Max(spread.total, all(0.01F));
    for (int iteration = 1; iteration <= iterations; ++iteration) {
        const Colour<Channels> before = spread.axis;
        for (int one = 0; one < Channels; ++one) {
            spread.axis[one] = dot(scatter[one], before) * scale;
        }
        if (iteration == iterations) {
            spread.along = dot(spread.axis, before) / (hn::Max(dot(before, before), all(1e-12F)) * scale);
        }
    }
    return spread;
}

template <int Channels>
struct LineRequest {
    std::array<const Plane*, Channels> values;
    const Plane* members;  // 1 for the texels of the subset, else 0.
    int bits;              // Of an end's channel, without its parity bit.
    Parity parity;
    int index_bits;
    int rounds;
    int alpha_channel;          // Its place among the values, or -1.
    const Plane* alpha_stress;  // How much more an error of alpha counts.
    LaneMask needs_odd_ends;    // Only they reach an alpha of 255.
};

template <int Channels>
struct Line {
    std::array<Colour<Channels>, 2> ends;
    std::array<Lanes, 2> parities;
    Plane indices;
    Lanes error;
};

// The ends that would be best for some indices, and the terms of what it costs to move them.
template <int Channels>
struct IdealEnds {
    std::array<Colour<Channels>, 2> ends;
    Lanes first_squared;
    Lanes cross;
    Lanes second_squared;
};

template <int Channels>
HWY_INLINE Colour<Channels> texel_of(const LineRequest<Channels>& request, int texel) {
    Colour<Channels> colour;
    for (int channel = 0; channel < Channels; ++channel) {
        colour[channel] = (*request.values[channel])[texel];
    }
    return colour;
}

// The extremes of the texels along their axis of greatest spread.
template <int Channels>
HWY_INLINE IdealEnds<Channels> first_guess(const LineRequest<Channels>& request) {
    Moments<Channels> moments;
    moments.sums.fill(all(0));
    Lanes count = all(0);
    for (int texel = 0; texel < block_texels; ++texel) {
        Colour<Channels> colour = texel_of(request, texel);
        for (Lanes& value : colour) {
            value *= (*request.members)[texel];
        }
        const Moments<Channels> own = Moments<Channels>::of(colour);
        for (int term = 0; term < Moments<Channels>::count; ++term) {
            moments.sums[term] += own.sums[term];
        }
        count += (*request.members)[texel];
    }
    const Lanes per_texel = all(1) / count;
    const Colour<Channels> axis = spread_of(moments, per_texel, 3).axis;
    Colour<Channels> mean;
    for (int channel = 0; channel < Channels; ++channel) {
        mean[channel] = moments.sums[channel] * per_texel;
    }
    const Lanes centre = dot(mean, axis);
    std::array<Lanes, 2> reach{all(0), all(0)};
    for (int texel = 0; texel < block_texels; ++texel) {
        const Lanes along = (dot(texel_of(request, texel), axis) - centre) * (*request.members)[texel];
        reach = {hn::Min(reach[0], along), hn::Max(reach[1], along)};
    }
    const Lanes per_length = all(1) / hn::Max(dot(axis, axis), all(1e-6F));
    IdealEnds<Channels> ideal{{mean, mean}, all(1), all(0.4F), all(1)};
    for (int end = 0; end < 2; ++end) {
        for (int channel = 0; channel < Channels; ++channel) {
            ideal.ends[end][channel] += axis[channel] * (reach[end] * per_length);
        }
    }
    return ideal;
}

// Sets the line's ends, and returns them as 8-bit values. The second end makes up for the rounding of the first.
template <int Channels>
HWY_INLINE std::array<Colour<Channels>, 2> round_ends(const LineRequest<Channels>& request,
                                                      const IdealEnds<Channels>& ideal, Line<Channels>& line) {
    const int step = request.parity == Parity::None ? 1 : 2;
    const auto codes = static_cast<float>(step << request.bits);
    const Lanes to_code = all((codes - 1) / 255 / static_cast<float>(step));
    const Lanes to_value = all(256 / codes + 256 / (codes * codes));
    const Lanes last_code = all(static_cast<float>((1 << request.bits) - 1));
    const Lanes follow = ideal.cross / ideal.second_squared;

    std::array<Colour<Channels>, 2> best = ideal.ends;
    line.ends = ideal.ends;
    line.parities = {all(0), all(0)};
    Lanes least_cost = all(2 * no_fit);
    for (int choice = 0; choice < step * step; choice += request.parity == Parity::Shared ? 3 : 1) {
        const std::array<float, 2> parities{choice % 2 == 1 ? 1.0F : 0.0F, choice >= 2 ? 1.0F : 0.0F};
        std::array<Colour<Channels>, 2> stored;
        std::array<Colour<Channels>, 2> values;
        std::array<Colour<Channels>, 2> moved;
        for (int end = 0; end < 2; ++end) {
            for (int channel = 0; channel < Channels; ++channel) {
                const Lanes wanted = ideal.ends[end][channel];
                const Lanes aim = end == 0 ? wanted : wanted - follow * moved[0][channel];
                stored[end][channel] = hn::Round(hn::Clamp(aim * to_code - all(parities[end] / 2), all(0), last_code));
                values[end][channel] =
                    hn::Floor((stored[end][channel] * all(static_cast<float>(step)) + all(parities[end])) * to_value);
                moved[end][channel] = values[end][channel] - wanted;
            }
        }
        Lanes cost = ideal.first_squared * dot(moved[0], moved[0]) + all(2) * ideal.cross * dot(moved[0], moved[1]) +
                     ideal.second_squared * dot(moved[1], moved[1]);
        cost = choice < 3 ? hn::IfThenElse(request.needs_odd_ends, all(no_fit), cost) : cost;
        const LaneMask better = cost < least_cost;
        least_cost = hn::Min(cost, least_cost);
        for (int end = 0; end < 2; ++end) {
            line.parities[end] = hn::IfThenElse(better, all(parities[end]), line.parities[end]);
            for (int channel = 0; channel < Channels; ++channel) {
                line.ends[end][channel] = hn::IfThenElse(better, stored[end][channel], line.ends[end][channel]);
                best[end][channel] = hn::IfThenElse(better, values[end][channel], best[end][channel]);
            }
        }
    }
    return best;
}

// Gives each texel its index between `ends`, and sets the error. Returns the 64ths of the way that they stand for.
template <int Channels>
HWY_INLINE Plane choose_indices(const LineRequest<Channels>& request, const std::array<Colour<Channels>, 2>& ends,
                                Line<Channels>& line) {
    const auto last_index = static_cast<float>((1 << request.index_bits) - 1);
    Colour<Channels> span;
    for (int channel = 0; channel < Channels; ++channel) {
        span[channel] = ends[1][channel] - ends[0][channel];
    }
    const Lanes to_index = all(last_index) / hn::Max(dot(span, span), all(1));
    Plane shares;
    line.error = all(0);
    for (int texel = 0; texel < block_texels; ++texel) {
        Colour<Channels> miss = texel_of(request, texel);
        for (int channel = 0; channel < Channels; ++channel) {
            miss[channel] -= ends[0][channel];
        }
        line.indices[texel] = hn::Round(hn::Clamp(dot(miss, span) * to_index, all(0), all(last_index)));
        shares[texel] = hn::Round(line.indices[texel] * all(64 / last_index)) * all(1.0F / 64);
        Lanes error = all(0);
        for (int channel = 0; channel < Channels; ++channel) {
            const Lanes off = miss[channel] - hn::Floor(span[channel] * shares[texel] + all(0.5F));
            error += channel == request.alpha_channel ? off * off * (*request.alpha_stress)[texel] : off * off;
        }
        line.error += error * (*request.members)[texel];
    }
    return shares;
}

// Least squares. Where every texel has one index there is no answer, and the ends stay.
template <int Channels>
HWY_INLINE void refit(const LineRequest<Channels>& request, const Plane& shares, IdealEnds<Channels>& ideal) {
    Lanes first_squared = all(0);
    Lanes cross = all(0);
    Lanes second_squared = all(0);
    std::array<Colour<Channels>, 2> pulls;
    pulls[0].fill(all(0));
    pulls[1].fill(all(0));
    for (int texel = 0; texel < block_texels; ++texel) {
        const Lanes second = shares[texel] * (*request.members)[texel];
        const Lanes first = (*request.members)[texel] - second;
        first_squared += first * first;
        cross += first * second;
        second_squared += second * second;
        for (int channel = 0; channel < Channels; ++channel) {
            pulls[0][channel] += first * (*request.values[channel])[texel];
            pulls[1][channel] += second * (*request.values[channel])[texel];
        }
    }
    const Lanes determinant = first_squared * second_squared - cross * cross;
    const LaneMask solved = determinant > all(1e-3F);
    const Lanes scale = all(1) / hn::Max(determinant, all(1e-3F));
    for (int channel = 0; channel < Channels; ++channel) {
        const Lanes first = (pulls[0][channel] * second_squared - pulls[1][channel] * cross) * scale;
        const Lanes second = (pulls[1][channel] * first_squared - pulls[0][channel] * cross) * scale;
        ideal.ends[0][channel] = hn::IfThenElse(solved, first, ideal.ends[0][channel]);
        ideal.ends[1][channel] = hn::IfThenElse(solved, second, ideal.ends[1][channel]);
    }
    ideal.first_squared = hn::IfThenElse(solved, first_squared, ideal.first_squared);
    ideal.cross = hn::IfThenElse(solved, cross, ideal.cross);
    ideal.second_squared = hn::IfThenElse(solved, second_squared, ideal.second_squared);
}

// Both hold nothing but vectors.
template <typename Vectors>
HWY_INLINE void take_where(LaneMask where, const Vectors& from, Vectors& to) {
    for (std::size_t at = 0; at < sizeof(Vectors) / sizeof(float); at += hn::Lanes(floats)) {
        const Lanes offered = hn::Load(floats, reinterpret_cast<const float*>(&from) + at);
        float* target = reinterpret_cast<float*>(&to) + at;
        hn::Store(hn::IfThenElse(where, offered, hn::Load(floats, target)), floats, target);
    }
}

template <int Channels>
HWY_NOINLINE void fit_line(const LineRequest<Channels>& request, Line<Channels>& best) {
    IdealEnds<Channels> ideal = first_guess(request);
    Line<Channels> line;
    for (int round = 0; round < request.rounds; ++round) {
        const Plane shares = choose_indices<Channels>(request, round_ends(request, ideal, line), line);
        if (round == 0) {
            best = line;
        } else {
            take_where(line.error < best.error, line, best);
        }
        if (round + 1 < request.rounds) {
            refit(request, shares, ideal);
        }
    }
}

}  // namespace mipwright::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
