#pragma once

#include "base/geometry.h"

#include <array>
#include <cstdint>
#include <span>
#include <string_view>

namespace mipwright {

enum class Quality { Fast, Normal, Best };
inline constexpr std::array<std::string_view, 3> quality_names{"fast", "normal", "best"};

struct Encoding {
    Quality quality = Quality::Normal;
    int least_opaque_alpha = 128;  // BC1 makes texels with less alpha clear.
};

// A block's texels, row by row, packed in its plain format. It has room for the largest: 16 texels of three halves.
using PlainBlock = std::array<std::uint8_t, 96>;

using BlockDecoder = void(const std::uint8_t* block, PlainBlock& texels);
// It works on several blocks at once, so give it many.
using BlockEncoder = void(std::span<const PlainBlock> texels, const Encoding& encoding, std::uint8_t* blocks);

struct BlockFormat {
    Size texels{1, 1};
    int bytes = 0;
    BlockDecoder* decode = nullptr;
    BlockEncoder* encode = nullptr;  // Null for a format that is only read.
};

BlockDecoder decode_bc1, decode_bc2, decode_bc3, decode_bc4, decode_bc5, decode_bc6h, decode_signed_bc6h, decode_bc7;
BlockEncoder encode_bc1, encode_bc3, encode_bc4, encode_bc5, encode_bc7;

inline constexpr BlockFormat bc1_blocks{{4, 4}, 8, decode_bc1, encode_bc1};
inline constexpr BlockFormat bc2_blocks{{4, 4}, 16, decode_bc2};
inline constexpr BlockFormat bc3_blocks{{4, 4}, 16, decode_bc3, encode_bc3};
inline constexpr BlockFormat bc4_blocks{{4, 4}, 8, decode_bc4, encode_bc4};
inline constexpr BlockFormat bc5_blocks{{4, 4}, 16, decode_bc5, encode_bc5};
inline constexpr BlockFormat bc6h_blocks{{4, 4}, 16, decode_bc6h};
inline constexpr BlockFormat signed_bc6h_blocks{{4, 4}, 16, decode_signed_bc6h};
inline constexpr BlockFormat bc7_blocks{{4, 4}, 16, decode_bc7, encode_bc7};

}  // namespace mipwright
