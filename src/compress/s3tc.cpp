// BC1 to BC5, as the Khronos Data Format Specification 1.3 defines them under S3TC and RGTC.

#include "bcn.h"

#include <stb_dxt.h>

#include <algorithm>

namespace mipwright {
namespace {

using Rgba = std::array<std::uint8_t, 4>;

struct ColourBlock {
    std::uint16_t first = 0;
    std::uint16_t second = 0;
    std::uint32_t indices = 0;
};

Rgba from_565(unsigned packed) {
    const auto widened = [](unsigned value, unsigned bits) {
        return static_cast<std::uint8_t>(value << (8 - bits) | value >> (2 * bits - 8));
    };
    return {widened(packed >> 11U, 5), widened(packed >> 5U & 63U, 6), widened(packed & 31U, 5), 255};
}

std::array<Rgba, 4> palette_of(const ColourBlock& block, bool may_be_clear) {
    std::array<Rgba, 4> palette{from_565(block.first), from_565(block.second)};
    const bool has_clear = may_be_clear && block.first <= block.second;
    for (std::size_t channel = 0; channel < 4; ++channel) {
        const int first = palette[0][channel];
        const int second = palette[1][channel];
        palette[2][channel] = static_cast<std::uint8_t>(has_clear ? (first + second) / 2 : (2 * first + second) / 3);
        palette[3][channel] = static_cast<std::uint8_t>(has_clear ? 0 : (first + 2 * second) / 3);
    }
    return palette;
}

void decode_colours(const std::uint8_t* bytes, bool may_be_clear, PlainBlock& texels) {
    ColourBlock block;
    std::memcpy(static_cast<void*>(&block), bytes, sizeof block);
    const std::array<Rgba, 4> palette = palette_of(block, may_be_clear);
    for (std::size_t texel = 0; texel < block_texels; ++texel) {
        std::ranges::copy(palette[block.indices >> 2 * texel & 3U], &texels[4 * texel]);
    }
}

// BC4, which is also each half of BC5 and the alpha of BC3.
void decode_channel(const std::uint8_t* block, std::uint8_t* to, std::size_t stride) {
    std::array<int, 8> palette{block[0], block[1], 0, 0, 0, 0, 0, 255};
    const int steps = block[0] > block[1] ? 7 : 5;
    for (int step = 1; step < steps; ++step) {
        palette[step + 1] = ((steps - step) * block[0] + step * block[1]) / steps;
    }
    std::uint64_t indices = 0;
    std::memcpy(&indices, block + 2, 6);
    for (std::size_t texel = 0; texel < block_texels; ++texel) {
        to[texel * stride] = static_cast<std::uint8_t>(palette[indices >> 3 * texel & 7U]);
    }
}

}  // namespace

void decode_bc1(const std::uint8_t* block, PlainBlock& texels) {
    decode_colours(block, true, texels);
}

void decode_bc2(const std::uint8_t* block, PlainBlock& texels) {
    decode_colours(block + 8, false, texels);
    for (std::size_t texel = 0; texel < block_texels; ++texel) {
        texels[4 * texel + 3] = static_cast<std::uint8_t>((block[texel / 2] >> 4 * (texel % 2) & 15) * 17);
    }
}

void decode_bc3(const std::uint8_t* block, PlainBlock& texels) {
    decode_colours(block + 8, false, texels);
    decode_channel(block, &texels[3], 4);
}

void decode_bc4(const std::uint8_t* block, PlainBlock& texels) {
    decode_channel(block, texels.data(), 1);
}

void decode_bc5(const std::uint8_t* block, PlainBlock& texels) {
    decode_channel(block, texels.data(), 2);
    decode_channel(block + 8, &texels[1], 2);
}

void encode_bc1(std::span<const PlainBlock> texels, const Encoding& encoding, std::uint8_t* blocks) {
    encode_bc1_colours(texels, encoding.quality, encoding.least_opaque_alpha, blocks, bc1_blocks.bytes);
}

void encode_bc3(std::span<const PlainBlock> texels, const Encoding& encoding, std::uint8_t* blocks) {
    encode_bc1_colours(texels, encoding.quality, 0, blocks + bc4_blocks.bytes, bc3_blocks.bytes);
    for (std::size_t block = 0; block < texels.size(); ++block) {
        std::array<std::uint8_t, block_texels> alphas{};
        for (std::size_t texel = 0; texel < alphas.size(); ++texel) {
            alphas[texel] = texels[block][4 * texel + 3];
        }
        stb_compress_bc4_block(blocks + block * bc3_blocks.bytes, alphas.data());
    }
}

void encode_bc4(std::span<const PlainBlock> texels, const Encoding& /*encoding*/, std::uint8_t* blocks) {
    for (std::size_t block = 0; block < texels.size(); ++block) {
        stb_compress_bc4_block(blocks + block * bc4_blocks.bytes, texels[block].data());
    }
}

void encode_bc5(std::span<const PlainBlock> texels, const Encoding& /*encoding*/, std::uint8_t* blocks) {
    for (std::size_t block = 0; block < texels.size(); ++block) {
        stb_compress_bc5_block(blocks + block * bc5_blocks.bytes, texels[block].data());
    }
}

void write_flat_bc1(const std::uint8_t* texel, std::uint8_t* block) {
    // stb_dxt has tables of the nearest that ends can mix, which it uses if alpha is flat too.
    std::array<Rgba, block_texels> texels{};
    texels.fill({texel[0], texel[1], texel[2], 255});
    stb_compress_dxt_block(block, texels.front().data(), 0, STB_DXT_NORMAL);
    // With equal ends the last index is clear, though stb_dxt means it as the same colour.
    if (std::memcmp(block, block + 2, 2) == 0) {
        std::memset(block + 4, 0, 4);
    }
}

}  // namespace mipwright
