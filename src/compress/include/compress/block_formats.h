#pragma once

#include "base/geometry.h"

#include <array>
#include <cstdint>
#include <string_view>

namespace mipwright {

enum class Quality { Fast, Normal, Best };
inline constexpr std::array<std::string_view, 3> quality_names{"fast", "normal", "best"};

struct Encoding {
    Quality quality = Quality::Normal;
    int least_opaque_alpha = 128;  // BC1 makes texels with less alpha clear.
    bool is_srgb = false;          // ASTC rounds it differently.
    double rdo = 0;                // How much BC1 and BC7 may give up, so that blocks repeat each other's bytes.
};

// The texels of some rows of blocks, in the format's plain one. The last blocks may hang over the edges.
template <typename Byte>
struct TexelRows {
    Byte* first = nullptr;
    Size size;
    std::size_t stride = 0;
    std::size_t texel_bytes = 0;
};

struct BlockFormat;
using RowsDecoder = void(const BlockFormat& format, const std::uint8_t* blocks, const TexelRows<std::uint8_t>& texels);
using RowsEncoder = void(const BlockFormat& format, const TexelRows<const std::uint8_t>& texels,
                         const Encoding& encoding, std::uint8_t* blocks);

// GPUs take the formats of a family together.
enum class BlockFamily { None, Bc, Etc, Astc };

struct BlockFormat {
    BlockFamily family = BlockFamily::None;
    Size texels{1, 1};
    int bytes = 0;
    RowsDecoder* decode = nullptr;
    RowsEncoder* encode = nullptr;  // Null for a format that is only read.
};

RowsDecoder decode_bc1, decode_bc2, decode_bc3, decode_bc4, decode_bc5, decode_bc6h, decode_signed_bc6h, decode_bc7,
    decode_etc2, decode_etc2a, decode_etc2a1, decode_astc;
RowsEncoder encode_bc1, encode_bc3, encode_bc4, encode_bc5, encode_bc6h, encode_bc7, encode_etc2, encode_etc2a,
    encode_astc;

inline constexpr BlockFormat bc1_blocks{BlockFamily::Bc, {4, 4}, 8, decode_bc1, encode_bc1};
inline constexpr BlockFormat bc2_blocks{BlockFamily::Bc, {4, 4}, 16, decode_bc2};
inline constexpr BlockFormat bc3_blocks{BlockFamily::Bc, {4, 4}, 16, decode_bc3, encode_bc3};
inline constexpr BlockFormat bc4_blocks{BlockFamily::Bc, {4, 4}, 8, decode_bc4, encode_bc4};
inline constexpr BlockFormat bc5_blocks{BlockFamily::Bc, {4, 4}, 16, decode_bc5, encode_bc5};
inline constexpr BlockFormat bc6h_blocks{BlockFamily::Bc, {4, 4}, 16, decode_bc6h, encode_bc6h};
inline constexpr BlockFormat signed_bc6h_blocks{BlockFamily::Bc, {4, 4}, 16, decode_signed_bc6h};
inline constexpr BlockFormat bc7_blocks{BlockFamily::Bc, {4, 4}, 16, decode_bc7, encode_bc7};
inline constexpr BlockFormat etc2_blocks{BlockFamily::Etc, {4, 4}, 8, decode_etc2, encode_etc2};
inline constexpr BlockFormat etc2a_blocks{BlockFamily::Etc, {4, 4}, 16, decode_etc2a, encode_etc2a};
inline constexpr BlockFormat etc2a1_blocks{BlockFamily::Etc, {4, 4}, 8, decode_etc2a1};

[[nodiscard]] constexpr BlockFormat astc_blocks(int width, int height) {
    return {BlockFamily::Astc, {width, height}, 16, decode_astc, encode_astc};
}

}  // namespace mipwright
