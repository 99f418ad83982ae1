#pragma once

#include "compress/block_formats.h"

#include <cstring>
#include <vector>

// What BC1 to BC7 share.
namespace mipwright {

inline constexpr int block_texels = 16;

// The blocks lie `stride` bytes apart. Without clear texels they also serve as the colour of BC3.
void encode_bc1_colours(std::span<const PlainBlock> texels, Quality quality, int least_opaque_alpha,
                        std::uint8_t* blocks, int stride);

void write_flat_bc1(const std::uint8_t* texel, std::uint8_t* block);

}  // namespace mipwright
