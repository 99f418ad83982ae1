#include "srgb_tables.h"

#include "image/srgb.h"

#include <algorithm>

namespace mipwright {
namespace {

template <int MaxCode, ColourSpace Space>
const std::vector<float>& values_up_to() {
    static const std::vector<float> table = [] {
        std::vector<float> values;
        for (int code = 0; code <= MaxCode; ++code) {
            const double coded = static_cast<double>(code) / MaxCode;
            values.push_back(static_cast<float>(Space == ColourSpace::Srgb ? srgb_to_linear(coded) : coded));
        }
        return values;
    }();
    return table;
}

template <int MaxCode>
const std::vector<float>& values_up_to(ColourSpace space) {
    return space == ColourSpace::Srgb ? values_up_to<MaxCode, ColourSpace::Srgb>()
                                      : values_up_to<MaxCode, ColourSpace::Linear>();
}

}  // namespace

const std::vector<float>& values_by_code(Component component, ColourSpace space) {
    return component == Component::Unorm8 ? values_up_to<255>(space) : values_up_to<65535>(space);
}

const Srgb8Buckets& Srgb8Buckets::get() {
    static const Srgb8Buckets buckets = [] {
        Srgb8Buckets made;
        for (int bucket = first; bucket <= last; ++bucket) {
            const auto code = static_cast<int>(std::lround(linear_to_srgb(std::bit_cast<float>(bucket << 16)) * 255));
            const auto boundary = std::bit_cast<std::int32_t>(static_cast<float>(srgb_to_linear((code + 0.5) / 255)));
            made.entries.at(bucket - first) = (code << 16) + std::max(((bucket + 1) << 16) - boundary, 0);
        }
        return made;
    }();
    return buckets;
}

int nearest_srgb8(float light) {
    const auto bits = std::bit_cast<std::int32_t>(std::max(light, Srgb8Buckets::least_light));
    return (Srgb8Buckets::get().entries[(bits >> 16) - Srgb8Buckets::first] + (bits & 0xFFFF)) >> 16;
}

// Over the square root of light the curve is so nearly straight that these steps err by under 0.01 of a code.
int nearest_srgb16(float light) {
    constexpr int steps = 8192;
    static const std::vector<double> coded = [] {
        std::vector<double> table(steps + 2);
        for (std::size_t step = 0; step < table.size(); ++step) {
            table[step] = 65535 * linear_to_srgb(std::pow(static_cast<double>(step) / steps, 2));
        }
        return table;
    }();
    const double place = std::sqrt(static_cast<double>(light)) * steps;
    const auto step = static_cast<int>(place);
    return static_cast<int>(std::floor(coded[step] + (coded[step + 1] - coded[step]) * (place - step) + 0.5));
}

}  // namespace mipwright
