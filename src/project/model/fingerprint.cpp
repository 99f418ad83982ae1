#include "project/fingerprint.h"

#include "image/float_rows.h"

#include <glm/geometric.hpp>
#include <glm/vec4.hpp>
#include <xxhash.h>

#include <algorithm>
#include <bit>

namespace mipwright {
namespace {

constexpr int sketch_side = 8;
constexpr std::size_t slope_bytes = 2 * sketch_side;

Fingerprint::Sketch sketch_of(const Image& image) {
    constexpr int samples_across = 2 * sketch_side;
    const Image codes = image.format() == PixelFormat::Rgba8 ? image : converted(image.view(), PixelFormat::Rgba8);
    const ImageView view = codes.view();
    const auto place = [](int sample, int side) { return (2 * sample + 1) * side / (2 * samples_across); };
    std::array<std::array<int, sketch_side>, sketch_side> brightness{};
    glm::ivec4 sum(0);
    for (int y = 0; y < samples_across; ++y) {
        const ByteSpan row = view.row(place(y, view.size.height));
        for (int x = 0; x < samples_across; ++x) {
            const std::uint8_t* texel = &row[4 * place(x, view.size.width)];
            const glm::ivec4 shown(glm::ivec3(texel[0], texel[1], texel[2]) * int{texel[3]} / 255, texel[3]);
            brightness[y / 2][x / 2] += shown.r + shown.g + shown.b + shown.a;
            sum += shown;
        }
    }
    Fingerprint::Sketch sketch{};
    for (int y = 0; y < sketch_side; ++y) {
        for (int x = 0; x < sketch_side; ++x) {
            const auto bit = static_cast<std::uint8_t>(1U << x);
            sketch[y] |= brightness[y][(x + 1) % sketch_side] > brightness[y][x] ? bit : std::uint8_t{0};
            sketch[sketch_side + y] |= brightness[(y + 1) % sketch_side][x] > brightness[y][x] ? bit : std::uint8_t{0};
        }
    }
    const glm::ivec4 mean(255 * glm::ivec3(sum) / std::max(sum.a, 1), sum.a / (samples_across * samples_across));
    for (int channel = 0; channel < 4; ++channel) {
        sketch[slope_bytes + channel] = static_cast<std::uint8_t>(mean[channel]);
    }
    return sketch;
}

}  // namespace

Fingerprint Fingerprint::of(const Image& image) {
    const std::uint64_t seed = std::uint64_t(image.size().width) << 8U | static_cast<unsigned>(image.format());
    return {std::max<std::uint64_t>(XXH3_64bits_withSeed(image.bytes().data(), image.bytes().size(), seed), 1),
            sketch_of(image)};
}

double Fingerprint::distance_to(const Fingerprint& other) const {
    if (!sketch || !other.sketch) {
        return std::numeric_limits<double>::infinity();
    }
    int differing = 0;
    int in_both = 0;
    for (std::size_t at = 0; at < slope_bytes; ++at) {
        differing += std::popcount<std::uint8_t>((*sketch)[at] ^ (*other.sketch)[at]);
        in_both += std::popcount<std::uint8_t>((*sketch)[at] & (*other.sketch)[at]);
    }
    glm::dvec4 shift;
    for (int channel = 0; channel < 4; ++channel) {
        shift[channel] = (*sketch)[slope_bytes + channel] - (*other.sketch)[slope_bytes + channel];
    }
    // Two unrelated patterns differ in twice as many slopes as they share. With no pattern, only colour tells.
    return std::max(differing / (4 + 0.45 * in_both), glm::length(shift) / (12 + std::min(in_both, 32) * 0.5));
}

}  // namespace mipwright
