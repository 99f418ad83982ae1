#include "rgba8_box.h"

#include "base/parallel.h"
#include "base/simd.h"
#include "image/srgb.h"

#include <algorithm>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "rgba8_box.cpp"
#include <hwy/cache_control.h>
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace mipwright::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

constexpr hn::ScalableTag<float> floats;
constexpr hn::ScalableTag<std::int32_t> ints;
constexpr int lanes = static_cast<int>(hn::MaxLanes(floats));
using Lanes = hn::Vec<hn::ScalableTag<float>>;
using Packed = hn::Vec<hn::ScalableTag<std::int32_t>>;
using Corners = std::array<Lanes, 4>;
using Texels = std::array<Lanes, 4>;

// Tables would be exact, but gathering from them takes twice as long. Both polynomials are minimax fits, with the
// error counted in codes: 0.013 for this one, of a code, which gives light in units of `light_unit`...
constexpr std::array<float, 5> light_terms{-9.24406293e2F, 5.25981591e5F, 1.06395585e8F, 1.68507732e9F, 1.23038598e10F};
constexpr double light_unit = 7.546342891113201e-14;
// ...and 0.04 for this one, of the root of light. It is exact for half the light, which lies close to a boundary.
constexpr std::array<float, 7> code_terms{-233.92829F,  847.874694F, -1248.1467F,        979.207076F,
                                          -480.569229F, 401.277814F, -10.7543741F + 0.5F};

HWY_INLINE Lanes all(float value) {
    return hn::Set(floats, value);
}

HWY_INLINE Lanes sum_of(const Corners& corners) {
    return (corners[0] + corners[1]) + (corners[2] + corners[3]);
}

HWY_INLINE Corners times(const Corners& one, const Corners& other) {
    return {one[0] * other[0], one[1] * other[1], one[2] * other[2], one[3] * other[3]};
}

template <bool Srgb, int Plane>
HWY_INLINE Lanes value_of(Packed texels) {
    const Lanes code = hn::ConvertTo(floats, hn::And(hn::ShiftRight<8 * Plane>(texels), hn::Set(ints, 255)));
    if constexpr (!Srgb) {
        return code;
    }
    Lanes light = code + all(light_terms[0]);
    for (std::size_t term = 1; term < light_terms.size(); ++term) {
        light = light * code + all(light_terms[term]);
    }
    constexpr auto toe_slope = static_cast<float>(1 / (255 * srgb_toe_slope * light_unit));
    return hn::IfThenElse(code <= all(static_cast<float>(255 * srgb_toe_coded)), code * all(toe_slope), light);
}

template <bool Srgb, int Plane>
HWY_INLINE Corners values_of(const std::array<Packed, 4>& texels) {
    return {value_of<Srgb, Plane>(texels[0]), value_of<Srgb, Plane>(texels[1]), value_of<Srgb, Plane>(texels[2]),
            value_of<Srgb, Plane>(texels[3])};
}

template <bool Srgb>
HWY_INLINE Packed code_of(Lanes value) {
    if constexpr (!Srgb) {
        return hn::ConvertTo(ints, value * all(255) + all(round_half_up));
    }
    const Lanes root = hn::Sqrt(value);
    Lanes code = all(code_terms[0]);
    for (std::size_t term = 1; term < code_terms.size(); ++term) {
        code = code * root + all(code_terms[term]);
    }
    const Lanes toe = value * all(static_cast<float>(255 * srgb_toe_slope)) + all(round_half_up);
    return hn::ConvertTo(ints, hn::IfThenElse(value <= all(static_cast<float>(srgb_toe_light)), toe, code));
}

HWY_INLINE Corners weights_of(const Corners& alphas, float unit) {
    Corners weights;
    for (std::size_t corner = 0; corner < weights.size(); ++corner) {
        weights[corner] = hn::Max(alphas[corner] * all(unit), all(least_colour_weight));
    }
    return weights;
}

// Where one row of a level goes: unrounded for the next level, and as codes.
struct Output {
    float* planes;
    std::size_t stride;
    std::int32_t* codes;
    int width;

    Output(FloatRow& row, std::span<std::uint8_t> bytes)
        : planes(row.data()), stride(row.plane_stride()), codes(reinterpret_cast<std::int32_t*>(bytes.data())),
          width(row.width()) {}

    template <bool Srgb>
    HWY_INLINE void store(const Texels& texels, int x) const {
        for (int plane = 0; plane < 4; ++plane) {
            hn::Store(texels[plane], floats, planes + plane * stride + x);
        }
        const Packed packed = hn::Or(hn::Or(code_of<Srgb>(texels[0]), hn::ShiftLeft<8>(code_of<Srgb>(texels[1]))),
                                     hn::Or(hn::ShiftLeft<16>(code_of<Srgb>(texels[2])),
                                            hn::ShiftLeft<24>(code_of<false>(texels[alpha_plane]))));
        if (x + lanes <= width) {
            hn::StoreU(packed, ints, codes + x);
        } else {
            std::array<std::int32_t, lanes> tail{};
            hn::StoreU(packed, ints, tail.data());
            std::memcpy(codes + x, tail.data(), (width - x) * sizeof *codes);
        }
    }
};

HWY_INLINE void load_pairs(const std::int32_t* row, int x, int width, Packed& left, Packed& right) {
    constexpr int prefetch_texels = 512;
    if (x + lanes <= width) {
        hwy::Prefetch(row + 2 * x + prefetch_texels);
        hwy::Prefetch(row + 2 * x + prefetch_texels + lanes);
        hn::LoadInterleaved2(ints, row + 2 * x, left, right);
        return;
    }
    std::array<std::int32_t, 2 * lanes> tail{};
    std::memcpy(tail.data(), row + 2 * x, 2 * (width - x) * sizeof *row);
    hn::LoadInterleaved2(ints, tail.data(), left, right);
}

// Opaque texels have a weight of exactly 1, so skipping the weights where a whole vector is opaque changes no bit.
template <bool Srgb>
void halve_codes(const Rgba8Box& job, int y, const Output output) {
    constexpr auto unit = static_cast<float>(Srgb ? light_unit : 1.0 / 255);
    const auto* upper = reinterpret_cast<const std::int32_t*>(job.top.row(2 * y).data());
    const auto* lower = reinterpret_cast<const std::int32_t*>(job.top.row(2 * y + 1).data());
    const bool weight_by_alpha = job.weight_by_alpha;
    for (int x = 0; x < output.width; x += lanes) {
        std::array<Packed, 4> texels;
        load_pairs(upper, x, output.width, texels[0], texels[1]);
        load_pairs(lower, x, output.width, texels[2], texels[3]);
        const Packed common = hn::And(hn::And(texels[0], texels[1]), hn::And(texels[2], texels[3]));
        Texels mean;
        mean[alpha_plane] = all(1);
        if (!hn::AllTrue(ints, hn::ShiftRight<24>(common) == hn::Set(ints, -1))) {
            const Corners alphas = values_of<false, alpha_plane>(texels);
            mean[alpha_plane] = sum_of(alphas) * all(0.25F / 255);
            if (weight_by_alpha) {
                const Corners weights = weights_of(alphas, 1.0F / 255);
                const Lanes scale = all(unit) / sum_of(weights);
                mean[0] = sum_of(times(values_of<Srgb, 0>(texels), weights)) * scale;
                mean[1] = sum_of(times(values_of<Srgb, 1>(texels), weights)) * scale;
                mean[2] = sum_of(times(values_of<Srgb, 2>(texels), weights)) * scale;
                output.store<Srgb>(mean, x);
                continue;
            }
        }
        mean[0] = sum_of(values_of<Srgb, 0>(texels)) * all(unit / 4);
        mean[1] = sum_of(values_of<Srgb, 1>(texels)) * all(unit / 4);
        mean[2] = sum_of(values_of<Srgb, 2>(texels)) * all(unit / 4);
        output.store<Srgb>(mean, x);
    }
}

HWY_INLINE Corners load_corners(const float* upper, const float* lower, std::size_t at) {
    Corners corners;
    hn::LoadInterleaved2(floats, upper + at, corners[0], corners[1]);
    hn::LoadInterleaved2(floats, lower + at, corners[2], corners[3]);
    return corners;
}

template <bool Srgb>
void halve_floats(bool weight_by_alpha, const FloatRow& upper_row, const FloatRow& lower_row, const Output output) {
    const float* upper = upper_row.data();
    const float* lower = lower_row.data();
    const std::size_t stride = upper_row.plane_stride();
    for (int x = 0; x < output.width; x += lanes) {
        const Corners alphas = load_corners(upper, lower, alpha_plane * stride + 2 * x);
        Texels mean;
        mean[alpha_plane] = sum_of(alphas) * all(0.25F);
        const Lanes least_alpha = hn::Min(hn::Min(alphas[0], alphas[1]), hn::Min(alphas[2], alphas[3]));
        if (!weight_by_alpha || hn::AllTrue(floats, least_alpha == all(1))) {
            for (int plane = 0; plane < alpha_plane; ++plane) {
                mean[plane] = sum_of(load_corners(upper, lower, plane * stride + 2 * x)) * all(0.25F);
            }
        } else {
            const Corners weights = weights_of(alphas, 1);
            const Lanes scale = all(1) / sum_of(weights);
            for (int plane = 0; plane < alpha_plane; ++plane) {
                mean[plane] = sum_of(times(load_corners(upper, lower, plane * stride + 2 * x), weights)) * scale;
            }
        }
        output.store<Srgb>(mean, x);
    }
}

// Makes row `y` of the last of `levels`, and all the rows above it. `pairs` has two rows for each other level.
template <bool Srgb>
void make_rows(const Rgba8Box& job, std::span<Image> levels, int y, std::span<FloatRow> pairs, FloatRow& result) {
    const Output output(result, levels.back().writable_row(y));
    if (levels.size() == 1) {
        halve_codes<Srgb>(job, y, output);
        return;
    }
    const std::span<FloatRow> pair = pairs.subspan(2 * (levels.size() - 2), 2);
    make_rows<Srgb>(job, levels.first(levels.size() - 1), 2 * y, pairs, pair[0]);
    make_rows<Srgb>(job, levels.first(levels.size() - 1), 2 * y + 1, pairs, pair[1]);
    halve_floats<Srgb>(job.weight_by_alpha, pair[0], pair[1], output);
}

void make_any_rows(const Rgba8Box& job, std::span<Image> levels, int y, std::span<FloatRow> pairs, FloatRow& result) {
    (job.space == ColourSpace::Srgb ? make_rows<true> : make_rows<false>)(job, levels, y, pairs, result);
}

}  // namespace
}  // namespace mipwright::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace mipwright {

HWY_EXPORT(make_any_rows);

std::size_t count_halvings(Size top, std::span<const Size> sizes) {
    // What is left after these is too little to matter, and deeper bands would be too few to share out.
    constexpr std::size_t most = 5;
    std::size_t count = 0;
    while (count < std::min(sizes.size(), most) && top == Size{2 * sizes[count].width, 2 * sizes[count].height}) {
        top = sizes[count++];
    }
    return count;
}

FloatImage halve_rgba8(const Rgba8Box& job, std::span<Image> levels, Progress& progress) {
    constexpr int texels_per_band = 1 << 20;
    const Size size = levels.back().size();
    const int rows_per_band = std::max(1, texels_per_band / (job.top.size.width << levels.size()));
    std::size_t texels_per_row = 0;
    for (const Image& level : levels) {
        texels_per_row += level.size().area() / size.height;
    }
    FloatImage last(size);
    parallel_for((size.height + rows_per_band - 1) / rows_per_band, [&](std::size_t band) {
        std::vector<FloatRow> pairs;
        for (std::size_t index = 0; index < 2 * (levels.size() - 1); ++index) {
            pairs.emplace_back(levels[index / 2].size().width);
        }
        const int first_row = static_cast<int>(band) * rows_per_band;
        for (int y = first_row; y < std::min(first_row + rows_per_band, size.height); ++y) {
            HWY_DYNAMIC_DISPATCH(make_any_rows)(job, levels, y, pairs, last.row(y));
            if (job.top.format == PixelFormat::Bgra8) {
                std::ranges::swap_ranges(last.row(y)[0], last.row(y)[2]);
            }
            progress.advance(texels_per_row);
        }
    });
    return last;
}

}  // namespace mipwright
#endif
