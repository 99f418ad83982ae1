#include "rgba8_box.h"

#include "base/parallel.h"
#include "base/simd.h"

#include <algorithm>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "rgba8_box.cpp"
#include <hwy/cache_control.h>
#include <hwy/foreach_target.h>
// This one must follow the loop over targets.
#include "srgb_lanes.h"

HWY_BEFORE_NAMESPACE();
namespace mipwright::HWY_NAMESPACE {
namespace {

constexpr int prefetch_texels = 512;
using Corners = std::array<Lanes, 4>;
using PackedCorners = std::array<Packed, 4>;
using Texels = std::array<Lanes, 4>;

HWY_INLINE Lanes sum_of(const Corners& corners) {
    return (corners[0] + corners[1]) + (corners[2] + corners[3]);
}

HWY_INLINE Corners times(const Corners& one, const Corners& other) {
    return {one[0] * other[0], one[1] * other[1], one[2] * other[2], one[3] * other[3]};
}

template <int Plane>
HWY_INLINE Lanes byte_of(Packed texels) {
    return hn::ConvertTo(floats, hn::And(hn::ShiftRight<8 * Plane>(texels), hn::Set(ints, 255)));
}

template <int Plane>
HWY_INLINE Corners bytes_of(const PackedCorners& texels) {
    return {byte_of<Plane>(texels[0]), byte_of<Plane>(texels[1]), byte_of<Plane>(texels[2]), byte_of<Plane>(texels[3])};
}

// Four texels' codes, each parted into its share of the toe and the rest.
template <bool Srgb>
struct Quad {
    PackedCorners excess;
    PackedCorners toes;

    HWY_INLINE explicit Quad(const PackedCorners& texels) {
        for (std::size_t corner = 0; corner < texels.size(); ++corner) {
            excess[corner] = Srgb ? above_toe(texels[corner]) : hn::Zero(ints);
            toes[corner] = texels[corner] - excess[corner];
        }
    }

    template <int Plane>
    [[nodiscard]] HWY_INLINE Corners curves() const {
        return {light_above_toe<Plane>(excess[0]), light_above_toe<Plane>(excess[1]), light_above_toe<Plane>(excess[2]),
                light_above_toe<Plane>(excess[3])};
    }

    template <int Plane>
    [[nodiscard]] HWY_INLINE Lanes mean() const {
        if constexpr (Srgb) {
            // The toes of four codes add up within a byte.
            const Lanes toe = byte_of<Plane>((toes[0] + toes[1]) + (toes[2] + toes[3]));
            return linear_rgb_of<Plane>(sum_of(curves<Plane>()), toe, 0.25F);
        } else {
            return sum_of(bytes_of<Plane>(toes)) * all(0.25F / 255);
        }
    }

    // The weights add up to 1.
    template <int Plane>
    [[nodiscard]] HWY_INLINE Lanes mean(const Corners& weights) const {
        const Lanes toe = sum_of(times(bytes_of<Plane>(toes), weights));
        if constexpr (Srgb) {
            return linear_rgb_of<Plane>(sum_of(times(curves<Plane>(), weights)), toe, 1);
        } else {
            return toe * all(1.0F / 255);
        }
    }
};

// Each corner's share of the colour.
HWY_INLINE Corners weights_of(const Corners& alphas, float unit) {
    Corners weights;
    for (std::size_t corner = 0; corner < weights.size(); ++corner) {
        weights[corner] = hn::Max(alphas[corner] * all(unit), all(least_colour_weight));
    }
    const Lanes scale = all(1) / sum_of(weights);
    return times(weights, {scale, scale, scale, scale});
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

    HWY_INLINE void store(const Texels& texels, int x) const {
        for (int plane = 0; plane < 4; ++plane) {
            hn::Store(texels[plane], floats, planes + plane * stride + x);
        }
    }
};

// Loops call this a vector late, so that its long chains of steps overlap with the work on the next.
template <bool Srgb>
HWY_INLINE void write_codes(const Output& output, int x) {
    const auto values = [&](int plane) { return hn::Load(floats, output.planes + plane * output.stride + x); };
    const Packed packed = hn::Or(
        hn::Or(hn::And(code_of<Srgb>(values(0)), hn::Set(ints, 255)), hn::ShiftLeft<8>(code_of<Srgb>(values(1)))),
        hn::Or(hn::ShiftLeft<16>(code_of<Srgb>(values(2))), hn::ShiftLeft<24>(code_of<false>(values(alpha_plane)))));
    if (x + lanes <= output.width) {
        hwy::Prefetch(output.codes + x + prefetch_texels);
        hn::StoreU(packed, ints, output.codes + x);
    } else {
        std::array<std::int32_t, lanes> tail{};
        hn::StoreU(packed, ints, tail.data());
        std::memcpy(output.codes + x, tail.data(), (output.width - x) * sizeof *output.codes);
    }
}

HWY_INLINE void load_pairs(const std::int32_t* row, int x, int width, Packed& left, Packed& right) {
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

// Opaque texels have a weight of exactly 1/4, so skipping the weights where a whole vector is opaque changes no bit.
template <bool Srgb>
void halve_codes(const Rgba8Box& job, int y, const Output output) {
    const auto* upper = reinterpret_cast<const std::int32_t*>(job.top.row(2 * y).data());
    const auto* lower = reinterpret_cast<const std::int32_t*>(job.top.row(2 * y + 1).data());
    const bool weight_by_alpha = job.weight_by_alpha;
    for (int x = 0; x < output.width; x += lanes) {
        if (x > 0) {
            write_codes<Srgb>(output, x - lanes);
        }
        PackedCorners texels;
        load_pairs(upper, x, output.width, texels[0], texels[1]);
        load_pairs(lower, x, output.width, texels[2], texels[3]);
        const Packed common = hn::And(hn::And(texels[0], texels[1]), hn::And(texels[2], texels[3]));
        const Quad<Srgb> quad(texels);
        Texels mean;
        mean[alpha_plane] = all(1);
        if (!hn::AllTrue(ints, hn::ShiftRight<24>(common) == hn::Set(ints, -1))) {
            const Corners alphas = bytes_of<alpha_plane>(texels);
            mean[alpha_plane] = sum_of(alphas) * all(0.25F / 255);
            if (weight_by_alpha) {
                const Corners weights = weights_of(alphas, 1.0F / 255);

                mean[0] = quad.template mean<0>(weights);
                mean[1] = quad.template mean<1>(weights);
                mean[2] = quad.template mean<2>(weights);
                output.store(mean, x);
                continue;
            }
        }
        mean[0] = quad.template mean<0>();
        mean[1] = quad.template mean<1>();
        mean[2] = quad.template mean<2>();
        output.store(mean, x);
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
        if (x > 0) {
            write_codes<Srgb>(output, x - lanes);
        }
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
            for (int plane = 0; plane < alpha_plane; ++plane) {
                mean[plane] = sum_of(times(load_corners(upper, lower, plane * stride + 2 * x), weights));
            }
        }
        output.store(mean, x);
    }
}

// Makes row `y` of the last of `levels`, and all the rows above it. `pairs` has two rows for each other level.
template <bool Srgb>
void make_rows(const Rgba8Box& job, std::span<Image> levels, int y, std::span<FloatRow> pairs, FloatRow& result) {
    const Output output(result, levels.back().writable_row(y));
    if (levels.size() == 1) {
        halve_codes<Srgb>(job, y, output);
    } else {
        const std::span<FloatRow> pair = pairs.subspan(2 * (levels.size() - 2), 2);
        make_rows<Srgb>(job, levels.first(levels.size() - 1), 2 * y, pairs, pair[0]);
        make_rows<Srgb>(job, levels.first(levels.size() - 1), 2 * y + 1, pairs, pair[1]);
        halve_floats<Srgb>(job.weight_by_alpha, pair[0], pair[1], output);
    }
    write_codes<Srgb>(output, (output.width - 1) / lanes * lanes);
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
    for_each_chunk(size.height, rows_per_band, [&](std::size_t first_row, std::size_t end_row) {
        std::vector<FloatRow> pairs;
        for (std::size_t index = 0; index < 2 * (levels.size() - 1); ++index) {
            pairs.emplace_back(levels[index / 2].size().width);
        }
        for (auto y = static_cast<int>(first_row); y < static_cast<int>(end_row); ++y) {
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
