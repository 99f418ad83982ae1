#pragma once

#include "image/blocks.h"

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

// BC1, BC3, BC4 or BC5.
void encode_dxt(const PlainBlock& texels, const Compression& compression, std::uint8_t* block);

// Works on several blocks at once, so give it many.
void encode_bc7(std::span<const PlainBlock> texels, Quality quality, std::uint8_t* blocks);

}  // namespace mipwright
