#include "srgb_tables.h"

#include "image/srgb.h"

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
        for (int bucket = 0; bucket <= count; ++bucket) {
            const double code = std::floor(linear_to_srgb(static_cast<double>(bucket) / count) * 255 + 0.5);
            made.first_code.at(bucket) = static_cast<std::int32_t>(code);
            made.next_code_starts.at(bucket) = static_cast<float>(srgb_to_linear((code + 0.5) / 255));
        }
        return made;
    }();
    return buckets;
}

int nearest_srgb8(float light) {
    const Srgb8Buckets& buckets = Srgb8Buckets::get();
    const auto bucket = static_cast<std::size_t>(light * Srgb8Buckets::count);
    return buckets.first_code[bucket] + (light >= buckets.next_code_starts[bucket] ? 1 : 0);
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
