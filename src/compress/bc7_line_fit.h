// Rounds fitted lines to what BC7 can store. Like line_fit.h, it is included once for each target.
#if defined(MIPWRIGHT_BC7_LINE_FIT) == defined(HWY_TARGET_TOGGLE)
#ifdef MIPWRIGHT_BC7_LINE_FIT
#undef MIPWRIGHT_BC7_LINE_FIT
#else
#define MIPWRIGHT_BC7_LINE_FIT
#endif

#include "bc7_block.h"
#include "line_fit.h"

HWY_BEFORE_NAMESPACE();
namespace mipwright::HWY_NAMESPACE {

template <int Channels>
struct LineRequest {
    Subset<Channels> subset;
    int bits;  // Of an end's channel, without its parity bit.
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
        Colour<Channels> miss = texel_of(request.subset, texel);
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
        line.error += error * (*request.subset.members)[texel];
    }
    return shares;
}

template <int Channels>
HWY_NOINLINE void fit_line(const LineRequest<Channels>& request, Line<Channels>& best) {
    IdealEnds<Channels> ideal = first_guess(request.subset);
    Line<Channels> line;
    for (int round = 0; round < request.rounds; ++round) {
        const Plane shares = choose_indices<Channels>(request, round_ends(request, ideal, line), line);
        if (round == 0) {
            best = line;
        } else {
            take_where(line.error < best.error, line, best);
        }
        if (round + 1 < request.rounds) {
            refit(request.subset, shares, ideal);
        }
    }
}

}  // namespace mipwright::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
