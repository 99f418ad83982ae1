#include "source_rows.h"

#include <algorithm>
#include <cmath>

namespace mipwright {
namespace {

// A NaN or an infinity takes the last finite value before it in the row, or the first, so that it leaves no mark.
void make_finite(std::span<float> values) {
    // With room for the weights, so that no sum overflows.
    constexpr float largest = 0x1p100F;
    const auto is_finite = [](float value) { return std::isfinite(value); };
    const auto first = std::ranges::find_if(values, is_finite);
    float last = first == values.end() ? 0 : *first;
    for (float& value : values) {
        last = is_finite(value) ? value : last;
        value = std::clamp(last, -largest, largest);
    }
}

}  // namespace

RowMaker source_rows(const Image& image, ColourSpace space, std::optional<NormalCoding> normals) {
    return [image, space, normals](int y, FloatRow& row) {
        decode_row(image.view(), y, space, row);
        for (int plane = 0; plane < 4 && is_float(image.format()); ++plane) {
            make_finite(row[plane]);
        }
        if (normals) {
            normals->decode(row);
        }
    };
}

}  // namespace mipwright
