#pragma once

#include "image/compression.h"

namespace mipwright {

inline constexpr int block_texels = block_side * block_side;

// A block's texels, row by row, packed in its plain format.
using PlainBlock = std::array<std::uint8_t, block_texels * 6>;

void decode_bc1(const std::uint8_t* block, PlainBlock& texels);
void decode_bc2(const std::uint8_t* block, PlainBlock& texels);
void decode_bc3(const std::uint8_t* block, PlainBlock& texels);
void decode_bc4(const std::uint8_t* block, PlainBlock& texels);
void decode_bc5(const std::uint8_t* block, PlainBlock& texels);
void decode_bc6h(const std::uint8_t* block, bool is_signed, PlainBlock& texels);
void decode_bc7(const std::uint8_t* block, PlainBlock& texels);

// These work on several blocks at once, so give them many.

// BC1, BC3, BC4 or BC5.
void encode_dxt(std::span<const PlainBlock> texels, const Compression& compression, std::uint8_t* blocks);
// The blocks lie `stride` bytes apart. Without clear texels they also serve as the colour of BC3.
void encode_bc1(std::span<const PlainBlock> texels, Quality quality, int least_opaque_alpha, std::uint8_t* blocks,
                int stride);
void encode_bc7(std::span<const PlainBlock> texels, Quality quality, std::uint8_t* blocks);

void write_flat_bc1(const std::uint8_t* texel, std::uint8_t* block);

}  // namespace mipwright
