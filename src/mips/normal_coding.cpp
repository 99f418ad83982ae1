#include "mips/normal_coding.h"

#include <algorithm>
#include <cmath>

namespace mipwright {
namespace {

void rescale(FloatRow& row, float scale, float offset) {
    for (int plane = 0; plane < 3; ++plane) {
        for (float& value : row[plane]) {
            value = value * scale + offset;
        }
    }
}

void normalise(FloatRow& row) {
    // Shorter than this, normals have cancelled out, and only rounding would set the direction.
    constexpr float least_square = 1e-8F;
    const std::span<float> xs = row[0];
    const std::span<float> ys = row[1];
    const std::span<float> zs = row[2];
    for (std::size_t at = 0; at < xs.size(); ++at) {
        const float square = xs[at] * xs[at] + ys[at] * ys[at] + zs[at] * zs[at];
        const float scale = square < least_square ? 0 : 1 / std::sqrt(square);
        xs[at] *= scale;
        ys[at] *= scale;
        zs[at] = scale == 0 ? 1 : zs[at] * scale;
    }
}

}  // namespace

NormalCoding NormalCoding::of(const ImageView& image) {
    return of(value_range(image));
}

NormalCoding NormalCoding::of(const ValueRange& range) {
    // A lossy codec can push a value a little past the end of its range.
    constexpr float slack = 0.01F;
    const bool is_signed = std::min({range.least[0], range.least[1], range.least[2]}) < -slack;
    const bool has_no_red = range.least[0] > 1 - slack || range.greatest[0] < slack;
    if (!is_signed && has_no_red && range.least[alpha_plane] < 1 - slack) {
        return {.lacks_z = true, .x_in_alpha = true, .padding = {range.greatest[0], range.greatest[2]}};
    }
    return {is_signed, range.least[2] == 0 && range.greatest[2] == 0};
}

void NormalCoding::restore_xyz(FloatRow& row) const {
    if (x_in_alpha) {
        std::ranges::copy(row[alpha_plane], row[0].begin());
        std::ranges::fill(row[alpha_plane], 1.0F);
    }
    const float scale = is_signed ? 1 : 2;
    const float offset = is_signed ? 0 : 1;
    for (int at = 0; lacks_z && at < row.width(); ++at) {
        const float x = row[0][at] * scale - offset;
        const float y = row[1][at] * scale - offset;
        row[2][at] = (std::sqrt(std::max(1 - x * x - y * y, 0.0F)) + offset) / scale;
    }
}

void NormalCoding::decode(FloatRow& row) const {
    restore_xyz(row);
    if (!is_signed) {
        rescale(row, 2, -1);
    }
    normalise(row);
}

void NormalCoding::encode(FloatRow& row) const {
    normalise(row);
    if (!is_signed) {
        rescale(row, 0.5F, 0.5F);
    }
    if (x_in_alpha) {
        std::ranges::copy(row[0], row[alpha_plane].begin());
        std::ranges::fill(row[0], padding[0]);
    }
    if (lacks_z) {
        std::ranges::fill(row[2], padding[1]);
    }
}

void NormalCoding::flip_y(FloatRow& row) const {
    for (float& green : row[1]) {
        green = (is_signed ? 0.0F : 1.0F) - green;
    }
}

void NormalCoding::make_unsigned(FloatRow& row) const {
    if (is_signed) {
        rescale(row, 0.5F, 0.5F);
    }
}

}  // namespace mipwright
