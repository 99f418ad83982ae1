#include "rgba8_rows.h"

#include "base/simd.h"
#include "image/srgb.h"
#include "srgb_tables.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "rgba8_rows.cpp"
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
constexpr int prefetch_texels = 512;

int shift_of(int plane, PixelFormat format) {
    return 8 * (format == PixelFormat::Bgra8 && plane != alpha_plane ? 2 - plane : plane);
}

void decode(ByteSpan texels, PixelFormat format, ColourSpace space, FloatRow& row) {
    const float* light = values_by_code(Component::Unorm8, ColourSpace::Srgb).data();
    const int width = row.width();
    const std::size_t stride = row.plane_stride();
    float* planes = row.data();
    std::array<std::int32_t, lanes> tail{};
    for (int x = 0; x < width; x += lanes) {
        const auto* from = reinterpret_cast<const std::int32_t*>(texels.data()) + x;
        if (x + lanes > width) {
            std::memcpy(tail.data(), from, (width - x) * sizeof *from);
            from = tail.data();
        }
        hwy::Prefetch(from + prefetch_texels);
        const auto packed = hn::LoadU(ints, from);
        for (int plane = 0; plane < 4; ++plane) {
            const auto codes = hn::And(hn::ShiftRightSame(packed, shift_of(plane, format)), hn::Set(ints, 255));
            const auto values = space == ColourSpace::Srgb && plane != alpha_plane
                                    ? hn::GatherIndex(floats, light, codes)
                                    : hn::ConvertTo(floats, codes) * hn::Set(floats, 1.0F / 255);
            hn::Store(values, floats, planes + plane * stride + x);
        }
    }
}

void encode(const FloatRow& row, PixelFormat format, ColourSpace space, std::span<std::uint8_t> texels) {
    const Srgb8Buckets& buckets = Srgb8Buckets::get();
    const int width = row.width();
    const std::size_t stride = row.plane_stride();
    const float* planes = row.data();
    std::array<std::int32_t, lanes> tail{};
    for (int x = 0; x < width; x += lanes) {
        auto packed = hn::Zero(ints);
        for (int plane = 0; plane < 4; ++plane) {
            auto values = hn::Load(floats, planes + plane * stride + x);
            // The comparison also turns a NaN into 0.
            values = hn::Min(hn::IfThenElseZero(values > hn::Zero(floats), values), hn::Set(floats, 1));
            auto codes = hn::ConvertTo(ints, values * hn::Set(floats, 255) + hn::Set(floats, round_half_up));
            if (space == ColourSpace::Srgb && plane != alpha_plane) {
                const auto bits = hn::BitCast(ints, hn::Max(values, hn::Set(floats, Srgb8Buckets::least_light)));
                const auto bucket = hn::ShiftRight<16>(bits) - hn::Set(ints, Srgb8Buckets::first);
                codes = hn::ShiftRight<16>(hn::GatherIndex(ints, buckets.entries.data(), bucket) +
                                           hn::And(bits, hn::Set(ints, 0xFFFF)));
            }
            packed = hn::Or(packed, hn::ShiftLeftSame(codes, shift_of(plane, format)));
        }
        auto* to = reinterpret_cast<std::int32_t*>(texels.data()) + x;
        if (x + lanes <= width) {
            hwy::Prefetch(to + prefetch_texels);
            hn::StoreU(packed, ints, to);
        } else {
            hn::StoreU(packed, ints, tail.data());
            std::memcpy(to, tail.data(), (width - x) * sizeof *to);
        }
    }
}

}  // namespace
}  // namespace mipwright::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace mipwright {

HWY_EXPORT(decode);
HWY_EXPORT(encode);

void decode_rgba8_row(ByteSpan texels, PixelFormat format, ColourSpace space, FloatRow& row) {
    HWY_DYNAMIC_DISPATCH(decode)(texels, format, space, row);
}

void encode_rgba8_row(const FloatRow& row, PixelFormat format, ColourSpace space, std::span<std::uint8_t> texels) {
    HWY_DYNAMIC_DISPATCH(encode)(row, format, space, texels);
}

}  // namespace mipwright
#endif
