#include "image/statistics.h"

namespace mipwright {

AlphaKind alpha_kind(const ImageView& image) {
    AlphaKind kind = AlphaKind::Opaque;
    for (int y = 0; y < image.size.height; ++y) {
        for (int x = 0; x < image.size.width; ++x) {
            const int alpha = image.texel(x, y)[3];
            if (alpha == 0) {
                kind = AlphaKind::Cutout;
            } else if (alpha != max_code(image.format)) {
                return AlphaKind::Translucent;
            }
        }
    }
    return kind;
}

double alpha_coverage(const ImageView& image, double threshold) {
    const double threshold_code = threshold * max_code(image.format);
    std::size_t covered = 0;
    for (int y = 0; y < image.size.height; ++y) {
        for (int x = 0; x < image.size.width; ++x) {
            covered += image.texel(x, y)[3] > threshold_code ? 1 : 0;
        }
    }
    return static_cast<double>(covered) / static_cast<double>(image.size.area());
}

std::array<double, 4> mean_as_stored(const ImageView& image) {
    std::array<double, 4> mean{};  // Sums of codes stay below 2^53, so they are exact.
    for (int y = 0; y < image.size.height; ++y) {
        for (int x = 0; x < image.size.width; ++x) {
            const TexelCodes codes = image.texel(x, y);
            for (std::size_t channel = 0; channel < codes.size(); ++channel) {
                mean[channel] += codes[channel];
            }
        }
    }
    for (double& channel : mean) {
        channel /= static_cast<double>(image.size.area()) * max_code(image.format);
    }
    return mean;
}

}  // namespace mipwright
