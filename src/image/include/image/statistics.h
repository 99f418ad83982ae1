#pragma once

#include "image/image.h"

#include <glm/vec4.hpp>

#include <array>

namespace mipwright {

// An image whose short side is no longer is taken for pixel art.
inline constexpr int pixel_art_side = 32;

// Ordered by what drawing it takes, so the kind of several images together is the greatest.
enum class AlphaKind { Opaque, Cutout, Translucent };

// All of these take any format, and leave out values that are NaN or infinite.

// A cut-out has clear and solid texels with hard edges between them. Smoothed edges, the noise of compression and a
// few stray texels do not make it translucent.
[[nodiscard]] AlphaKind alpha_kind(const ImageView& image);
// Premultiplied colour under clear alpha, as in a flame, shows only when it is blended.
[[nodiscard]] AlphaKind alpha_kind(const Texture& texture);

// Texels as stored, from all over the image, in a grid of about that many a side.
[[nodiscard]] std::vector<glm::vec4> sample_texels(const ImageView& image, int across = 64);

// Whether nearly all have R, G and B alike, within what JPEG does to grey.
[[nodiscard]] bool are_grey(std::span<const glm::vec4> texels);

// The share of texels whose alpha is above `threshold` (0..1).
[[nodiscard]] double alpha_coverage(const ImageView& image, double threshold);

// The mean of R, G, B and A as stored: from 0 to 1, except for floats.
[[nodiscard]] std::array<double, 4> mean_as_stored(const ImageView& image);

// Of a level, in linear light, weighted by alpha unless that is data.
[[nodiscard]] double mean_luminance(const Texture& chain, int level, bool alpha_is_data);

struct ValueRange {
    std::array<float, 4> least{};
    std::array<float, 4> greatest{};
    std::size_t not_finite = 0;  // How many values were left out.
};
[[nodiscard]] ValueRange value_range(const ImageView& image);

}  // namespace mipwright
