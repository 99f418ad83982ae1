#include "png_unfilter.h"

#include "base/simd.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "png_unfilter.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace mipwright::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

enum class PngFilter : std::uint8_t { None, Left, Above, Average, Paeth };

// Each texel needs the one on its left, so a vector holds only the channels of one.
constexpr hn::CappedTag<std::int16_t, 4> channel_lanes;
constexpr hn::Rebind<std::uint8_t, hn::CappedTag<std::int16_t, 4>> channel_bytes;
constexpr std::size_t lanes = hn::MaxLanes(channel_lanes);
using Channels = hn::Vec<hn::CappedTag<std::int16_t, 4>>;

HWY_INLINE Channels load_channels(const std::uint8_t* bytes) {
    return hn::PromoteTo(channel_lanes, hn::LoadU(channel_bytes, bytes));
}

// Paeth's choice comes down to where 3 * corner - left - above lies, which takes fewer steps than three distances.
HWY_INLINE Channels paeth(Channels left, Channels above, Channels corner) {
    const Channels pivot = (corner + corner + corner - above) - left;
    const Channels least = hn::Min(left, above);
    const Channels greatest = hn::Max(left, above);
    return hn::IfThenElse(pivot > least, hn::IfThenElse(greatest > pivot, corner, least), greatest);
}

template <PngFilter Filter>
void unfilter_row(const std::uint8_t* filtered, int channels, const std::uint8_t* above_row,
                  std::span<std::uint8_t> row) {
    const std::array<std::uint8_t, 4> missing_alpha{0, 0, 0, static_cast<std::uint8_t>(channels == 3 ? 255 : 0)};
    for (std::size_t channel = 0; channel < 4; channel += lanes) {
        const Channels filler = load_channels(&missing_alpha[channel]);
        Channels left = hn::Zero(channel_lanes);
        Channels corner = left;
        const std::uint8_t* from = filtered + channel;
        for (std::size_t at = channel; at < row.size(); at += 4, from += channels) {
            const Channels above = load_channels(above_row + at);
            Channels guess =
                Filter == PngFilter::None ? hn::Zero(channel_lanes) : (Filter == PngFilter::Left ? left : above);
            if constexpr (Filter == PngFilter::Average) {
                guess = hn::ShiftRight<1>(left + above);
            } else if constexpr (Filter == PngFilter::Paeth) {
                guess = paeth(left, above, corner);
            }
            left = hn::And(load_channels(from) + guess, hn::Set(channel_lanes, 255));
            corner = above;
            hn::StoreU(hn::DemoteTo(channel_bytes, hn::Or(left, filler)), channel_bytes, &row[at]);
        }
    }
}

bool unfilter(const std::uint8_t* filtered, int channels, const std::uint8_t* above, std::span<std::uint8_t> row) {
    constexpr std::array filters{unfilter_row<PngFilter::None>, unfilter_row<PngFilter::Left>,
                                 unfilter_row<PngFilter::Above>, unfilter_row<PngFilter::Average>,
                                 unfilter_row<PngFilter::Paeth>};
    if (filtered[0] >= filters.size()) {
        return false;
    }
    filters[filtered[0]](filtered + 1, channels, above, row);
    return true;
}

}  // namespace
}  // namespace mipwright::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace mipwright {

HWY_EXPORT(unfilter);

bool unfilter_to_rgba(const std::uint8_t* filtered, int channels, const std::uint8_t* above,
                      std::span<std::uint8_t> row) {
    return HWY_DYNAMIC_DISPATCH(unfilter)(filtered, channels, above, row);
}

}  // namespace mipwright
#endif
