#pragma once
// What the formats of 4x4 texels share.

#include "compress/block_formats.h"

#include <cstring>
#include <span>
#include <vector>

namespace mipwright {

inline constexpr int block_side = 4;
inline constexpr int block_texels = block_side * block_side;

// A block's texels, row by row, packed in its plain format. It has room for the largest: three halves each.
using PlainBlock = std::array<std::uint8_t, 6 * block_texels>;
using BlockDecoder = void(const std::uint8_t* block, PlainBlock& texels);

// A block that hangs over the edge repeats the last texels, which adds no colour to fit.
[[nodiscard]] std::vector<PlainBlock> plain_blocks_of(const TexelRows<const std::uint8_t>& texels);
void decode_each(BlockDecoder* decode, const BlockFormat& format, const std::uint8_t* blocks,
                 const TexelRows<std::uint8_t>& texels);

// R, G, B and A of a block in rgba8.
using ChannelPlanes = std::array<std::array<float, block_texels>, 4>;

[[nodiscard]] inline ChannelPlanes planes_of(const PlainBlock& texels) {
    ChannelPlanes planes;
    for (std::size_t texel = 0; texel < block_texels; ++texel) {
        for (std::size_t channel = 0; channel < planes.size(); ++channel) {
            planes[channel][texel] = texels[4 * texel + channel];
        }
    }
    return planes;
}

// The blocks lie `stride` bytes apart. Without clear texels they also serve as the colour of BC3.
void encode_bc1_colours(std::span<const PlainBlock> texels, Quality quality, int least_opaque_alpha,
                        std::uint8_t* blocks, int stride);
void write_flat_bc1(const std::uint8_t* texel, std::uint8_t* block);

// From `bits` bits to 8, by repeating the top ones.
[[nodiscard]] constexpr int widened_to_byte(int value, int bits) {
    return value << (8 - bits) | value >> (2 * bits - 8);
}

}  // namespace mipwright
