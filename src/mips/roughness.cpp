// The mean of normals that vary is shorter than 1 (Toksvig, "Mipmapping Normal Maps"). Its length gives the sharpness
// of a von Mises-Fisher lobe (Han et al., "Frequency Domain Normal Map Filtering"), whose width adds to GGX's.

#include "roughness.h"

#include "source_rows.h"

#include <algorithm>
#include <cmath>

namespace mipwright {
namespace {

float variance_of(float mean_square) {
    // The floats' own error, which a fourth root would make into several codes of roughness.
    constexpr float noise = 2e-6F;
    constexpr float least_square = 1e-6F;
    const float square = std::clamp(mean_square + noise, least_square, 1.0F);
    return (1 - square) / (std::sqrt(square) * (3 - square));
}

}  // namespace

RoughnessWidening::RoughnessWidening(const Image& normals, Cascade roughness, RoughnessChannel channel,
                                     Progress& progress)
    : channel_(channel), variances_(planes_of(roughness.sizes)) {
    const Image plain = decompressed(normals);
    roughness.top = plain.size();
    roughness.top_rows = source_rows(plain, ColourSpace::Linear, NormalCoding::of(plain.view()));
    roughness.sharpen = {};
    roughness.weight_by_alpha = false;
    const auto keep_variance = [&](std::size_t index, int y, FloatRow& row) {
        const std::span<float> variances = variances_[index].row(y);
        for (int x = 0; x < row.width(); ++x) {
            variances[x] = variance_of(row[0][x] * row[0][x] + row[1][x] * row[1][x] + row[2][x] * row[2][x]);
        }
    };
    run_cascade(roughness, keep_variance, progress);
}

void RoughnessWidening::apply(std::size_t index, int y, FloatRow& row) const {
    const std::span<const float> variances = variances_[index].row(y);
    for (int plane = 0; plane < 4; ++plane) {
        if (channel_ == RoughnessChannel::Grey ? plane == alpha_plane : plane != static_cast<int>(channel_)) {
            continue;
        }
        for (int x = 0; x < row.width(); ++x) {
            float& roughness = row[plane][x];
            const float ggx_width = roughness * roughness;
            const float widened = std::sqrt(std::sqrt(ggx_width * ggx_width + 2 * variances[x]));
            roughness = std::max(roughness, std::min(widened, 1.0F));
        }
    }
}

}  // namespace mipwright
