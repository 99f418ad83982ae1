#pragma once

// Filters and shades four samples at a time. Fetching dominates, and a texel's four channels fill 16 bytes,
// so the compiler's own vectors do as well as wider ones, and give the same bits on every processor.

#include "sampling/surface.h"

#include <cmath>

namespace mipwright {

using Four [[gnu::vector_size(16)]] = float;
using FourInts [[gnu::vector_size(16)]] = std::int32_t;
using FourTexels = std::array<Four, 4>;  // R, G, B and A.

[[gnu::always_inline]] inline Four floor_of(Four values) {
    const Four truncated = __builtin_convertvector(__builtin_convertvector(values, FourInts), Four);
    return truncated > values ? truncated - 1 : truncated;
}

[[gnu::always_inline]] inline Four at_least(Four values, float least) {
    return values > least ? values : least;
}

[[gnu::always_inline]] inline Four root_of(Four values) {
    return Four{std::sqrt(values[0]), std::sqrt(values[1]), std::sqrt(values[2]), std::sqrt(values[3])};
}

// To between 0 and 1.
[[gnu::always_inline]] inline Four folded(Four place, Wrap wrap) {
    if (wrap == Wrap::Clamp) {
        return place < 1 ? at_least(place, 0) : 1;
    }
    const Four phase = wrap == Wrap::Repeat ? place - floor_of(place) : place - 2 * floor_of(place / 2);
    return phase > 1 ? 2 - phase : phase;
}

// A GPU's sample never lies exactly on a face's edge.
inline constexpr float window_margin = 1e-4F;

[[gnu::always_inline]] inline void enter_window(const std::optional<UvWindow>& window, Four& u, Four& v) {
    if (window) {
        u = window->origin.x + window->extent.x * ((u - floor_of(u)) * (1 - 2 * window_margin) + window_margin);
        v = window->origin.y + window->extent.y * ((v - floor_of(v)) * (1 - 2 * window_margin) + window_margin);
    }
}

[[gnu::always_inline]] inline Four held_within(Four place, float origin, float extent) {
    const float last = origin + extent * (1 - window_margin);
    return place < last ? at_least(place, origin + extent * window_margin) : last;
}

// Two neighbouring texels, in units of `SampledLevel::unit`.
[[gnu::always_inline]] inline std::array<Four, 2> texel_pair(const std::uint8_t* bytes) {
    using Words [[gnu::vector_size(16)]] = std::uint16_t;
    constexpr Words exponent{3, 3, 3, 3, 3, 3, 3, 3};
    Words words;
    std::memcpy(&words, bytes, sizeof words);
    return {Four(FourInts(__builtin_shufflevector(words, exponent, 0, 8, 1, 9, 2, 10, 3, 11)) << 12),
            Four(FourInts(__builtin_shufflevector(words, exponent, 4, 12, 5, 13, 6, 14, 7, 15)) << 12)};
}

// Where four samples fall in their levels.
struct FourPlaces {
    FourInts corners;  // The index of each one's top left texel, or of the nearest.
    Four across;
    Four down;
};

using FourLevels = std::array<const SampledLevel*, 4>;

[[gnu::always_inline]] inline FourPlaces places_in(const FourLevels& levels, Four u, Four v, Sampling sampling) {
    const auto sides = [&](int Size::*side) {
        return FourInts{levels[0]->size.*side, levels[1]->size.*side, levels[2]->size.*side, levels[3]->size.*side};
    };
    const float shift = sampling == Sampling::Nearest ? 1 : 0.5F;
    const Four x = folded(u, levels[0]->edges.across) * __builtin_convertvector(sides(&Size::width), Four) + shift;
    const Four y = folded(v, levels[0]->edges.down) * __builtin_convertvector(sides(&Size::height), Four) + shift;
    const FourInts left = __builtin_convertvector(x, FourInts);
    const FourInts top = __builtin_convertvector(y, FourInts);
    return {top * (sides(&Size::width) + 2) + left, x - __builtin_convertvector(left, Four),
            y - __builtin_convertvector(top, Four)};
}

[[gnu::always_inline]] inline FourTexels filtered(const FourLevels& levels, const FourPlaces& places,
                                                  Sampling sampling) {
    const auto sample = [&](int lane) __attribute__((always_inline)) {
        const std::uint8_t* corner = levels[lane]->texels.get() + places.corners[lane] * sizeof(SampledLevel::Texel);
        const std::array<Four, 2> upper = texel_pair(corner);
        if (sampling == Sampling::Nearest) {
            return upper[0] * SampledLevel::unit - SampledLevel::least;
        }
        const std::array<Four, 2> lower =
            texel_pair(corner + (levels[lane]->size.width + 2) * sizeof(SampledLevel::Texel));
        const Four first = upper[0] + (lower[0] - upper[0]) * places.down[lane];
        const Four second = upper[1] + (lower[1] - upper[1]) * places.down[lane];
        return (first + (second - first) * places.across[lane]) * SampledLevel::unit - SampledLevel::least;
    };
    const FourTexels own{sample(0), sample(1), sample(2), sample(3)};
    const FourTexels pairs{
        __builtin_shufflevector(own[0], own[1], 0, 4, 1, 5), __builtin_shufflevector(own[2], own[3], 0, 4, 1, 5),
        __builtin_shufflevector(own[0], own[1], 2, 6, 3, 7), __builtin_shufflevector(own[2], own[3], 2, 6, 3, 7)};
    return {__builtin_shufflevector(pairs[0], pairs[1], 0, 1, 4, 5),
            __builtin_shufflevector(pairs[0], pairs[1], 2, 3, 6, 7),
            __builtin_shufflevector(pairs[2], pairs[3], 0, 1, 4, 5),
            __builtin_shufflevector(pairs[2], pairs[3], 2, 3, 6, 7)};
}

[[gnu::always_inline]] inline Four lit_normals(const FourTexels& texels, bool lacks_z) {
    const Four x = 2 * texels[0] - 1;
    const Four y = 2 * texels[1] - 1;
    const Four z = lacks_z ? root_of(at_least(1 - x * x - y * y, 0)) : 2 * texels[2] - 1;
    const Four length = root_of(at_least(x * x + y * y + z * z, 1e-12F));
    const auto facing = [&](glm::vec3 toward) {
        return at_least(x * toward.x + y * toward.y + z * toward.z, 0) / length;
    };
    // So little gives no specular, and less would be slow to square.
    Four specular = at_least(facing(Shading::halfway), 0.25F);
    for (int squaring = 0; squaring < 5; ++squaring) {
        specular *= specular;
    }
    return Shading::ambient + Shading::diffuse * facing(Shading::light_direction) + Shading::specular * specular;
}

[[gnu::always_inline]] inline Four within(Four values, Four least, Four most) {
    return values < most ? (values > least ? values : least) : most;
}

// How much of the pixel a texel with that alpha covers, for a plain sampler.
[[gnu::always_inline]] inline Four share_of(Four alpha, AlphaMode mode, float cutoff) {
    alpha = alpha < 1 ? alpha : 1;
    return mode == AlphaMode::Opaque   ? Four{} + 1
           : mode == AlphaMode::Blend  ? alpha
           : mode == AlphaMode::Cutout ? (alpha > cutoff ? 1 : Four{})
                                       : floor_of(alpha * 4 + 0.5F) / 4;
}

// Linear colour times `share`, and that share.
[[gnu::always_inline]] inline FourTexels shaded(const FourTexels& texels, const Shading& shading, Four share) {
    if (shading.normal) {
        const Four lit = lit_normals(texels, shading.coding.lacks_z) * share;
        return {lit, lit, lit, share};
    }
    const Four scale =
        shading.exposure * (shading.premultiplied ? share / within(texels[3], Four{} + 1e-6F, Four{} + 1) : share);
    return {texels[0] * scale, texels[1] * scale, texels[2] * scale, share};
}

}  // namespace mipwright
