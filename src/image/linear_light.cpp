#include "image/linear_light.h"

#include <algorithm>
#include <cmath>

namespace mipwright {
namespace {

// The transfer functions of IEC 61966-2-1.
double srgb_to_linear(double coded) {
    return coded <= 0.04045 ? coded / 12.92 : std::pow((coded + 0.055) / 1.055, 2.4);
}

double linear_to_srgb(double light) {
    return light <= 0.0031308 ? light * 12.92 : 1.055 * std::pow(light, 1 / 2.4) - 0.055;
}

template <PixelFormat Format, ColourSpace Space>
const std::vector<float>& values_by_code() {
    static const std::vector<float> table = [] {
        std::vector<float> values;
        for (int code = 0; code <= max_code(Format); ++code) {
            const double coded = static_cast<double>(code) / max_code(Format);
            values.push_back(static_cast<float>(Space == ColourSpace::Srgb ? srgb_to_linear(coded) : coded));
        }
        return values;
    }();
    return table;
}

template <ColourSpace Space>
const std::vector<float>& values_by_code(PixelFormat format) {
    return format == PixelFormat::Rgba8 ? values_by_code<PixelFormat::Rgba8, Space>()
                                        : values_by_code<PixelFormat::Rgba16, Space>();
}

int nearest_code(double value, PixelFormat format) {
    return static_cast<int>(std::floor(std::clamp(value, 0.0, 1.0) * max_code(format) + 0.5));
}

// Exact rounding to 8-bit sRGB without a power. Codes are over 1/3300 apart in light,
// so a bucket of 1/4096 holds at most one boundary, and one comparison settles it.
class Srgb8Encoder {
public:
    Srgb8Encoder() {
        for (int code = 0; code < 256; ++code) {
            next_code_starts_.at(code) = srgb_to_linear((code + 0.5) / 255);
        }
        for (int bucket = 0; bucket <= buckets; ++bucket) {
            first_code_.at(bucket) =
                nearest_code(linear_to_srgb(static_cast<double>(bucket) / buckets), PixelFormat::Rgba8);
        }
    }

    int operator()(float light) const {
        light = std::clamp(light, 0.0F, 1.0F);
        const int code = first_code_[static_cast<int>(light * buckets)];
        return light >= next_code_starts_[code] ? code + 1 : code;
    }

private:
    static constexpr int buckets = 4096;

    std::array<int, buckets + 1> first_code_{};
    std::array<double, 256> next_code_starts_{};
};

template <typename Encode>
void encode_with(const Encode& colour, std::span<const LinearRgba> texels, Image& image, int y) {
    for (int x = 0; x < image.size().width; ++x) {
        const LinearRgba& texel = texels[x];
        image.set_texel(x, y,
                        {colour(texel.r), colour(texel.g), colour(texel.b), nearest_code(texel.a, image.format())});
    }
}

}  // namespace

void decode_row(const ImageView& image, int y, ColourSpace space, std::span<LinearRgba> texels) {
    const std::vector<float>& plain = values_by_code<ColourSpace::Linear>(image.format);
    const std::vector<float>& light =
        space == ColourSpace::Srgb ? values_by_code<ColourSpace::Srgb>(image.format) : plain;
    for (int x = 0; x < image.size.width; ++x) {
        const TexelCodes codes = image.texel(x, y);
        texels[x] = {light[codes[0]], light[codes[1]], light[codes[2]], plain[codes[3]]};
    }
}

void encode_row(std::span<const LinearRgba> texels, ColourSpace space, Image& image, int y) {
    static const Srgb8Encoder to_srgb8;
    const PixelFormat format = image.format();
    if (space == ColourSpace::Linear) {
        encode_with([format](float value) { return nearest_code(value, format); }, texels, image, y);
    } else if (format == PixelFormat::Rgba8) {
        encode_with(to_srgb8, texels, image, y);
    } else {
        encode_with([format](float light) { return nearest_code(linear_to_srgb(light), format); }, texels, image, y);
    }
}

}  // namespace mipwright
