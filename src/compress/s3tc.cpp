// BC1 to BC5, as the Khronos Data Format Specification 1.3 defines them under S3TC and RGTC.

#include "rate_distortion.h"

#include <stb_dxt.h>

#include <algorithm>
#include <limits>

namespace mipwright {
namespace {

using Rgba = std::array<std::uint8_t, 4>;

struct ColourBlock {
    std::uint16_t first = 0;
    std::uint16_t second = 0;
    std::uint32_t indices = 0;
};

Rgba from_565(unsigned packed) {
    const auto widened = [](unsigned value, int bits) {
        return static_cast<std::uint8_t>(widened_to_byte(static_cast<int>(value), bits));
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

void decode_bc1_block(const std::uint8_t* block, PlainBlock& texels) {
    decode_colours(block, true, texels);
}

void decode_bc2_block(const std::uint8_t* block, PlainBlock& texels) {
    decode_colours(block + 8, false, texels);
    for (std::size_t texel = 0; texel < block_texels; ++texel) {
        texels[4 * texel + 3] = static_cast<std::uint8_t>((block[texel / 2] >> 4 * (texel % 2) & 15) * 17);
    }
}

void decode_bc3_block(const std::uint8_t* block, PlainBlock& texels) {
    decode_colours(block + 8, false, texels);
    decode_channel(block, &texels[3], 4);
}

void decode_bc4_block(const std::uint8_t* block, PlainBlock& texels) {
    decode_channel(block, texels.data(), 1);
}

void decode_bc5_block(const std::uint8_t* block, PlainBlock& texels) {
    decode_channel(block, texels.data(), 2);
    decode_channel(block + 8, &texels[1], 2);
}

// The same ends, with each texel's nearest index.
void reindex_bc1(const PlainBlock& texels, std::uint8_t* bytes) {
    ColourBlock block;
    std::memcpy(static_cast<void*>(&block), bytes, sizeof block);
    const std::array<Rgba, 4> palette = palette_of(block, true);
    std::uint32_t indices = 0;
    for (std::size_t texel = 0; texel < block_texels; ++texel) {
        int best = std::numeric_limits<int>::max();
        for (int index = 0; index < 4; ++index) {
            best = std::min(best, 4 * texel_error(&texels[4 * texel], palette[index].data()) + index);
        }
        indices |= static_cast<std::uint32_t>(best % 4) << 2 * texel;
    }
    std::memcpy(bytes + 4, &indices, sizeof indices);
}

// Alpha has one bit, which the encoder has settled. What is clear is black.
std::vector<PlainBlock> as_bc1_shows(std::vector<PlainBlock> blocks, int least_opaque_alpha) {
    for (PlainBlock& block : blocks) {
        for (std::size_t at = 0; at < 4 * block_texels; at += 4) {
            const bool is_clear = block[at + 3] < least_opaque_alpha;
            block[at + 3] = 255;
            std::fill_n(&block[at], is_clear ? 4 : 0, 0);
        }
    }
    return blocks;
}

}  // namespace

void decode_bc1(const BlockFormat& format, const std::uint8_t* blocks, const TexelRows<std::uint8_t>& texels) {
    decode_each(decode_bc1_block, format, blocks, texels);
}

void decode_bc2(const BlockFormat& format, const std::uint8_t* blocks, const TexelRows<std::uint8_t>& texels) {
    decode_each(decode_bc2_block, format, blocks, texels);
}

void decode_bc3(const BlockFormat& format, const std::uint8_t* blocks, const TexelRows<std::uint8_t>& texels) {
    decode_each(decode_bc3_block, format, blocks, texels);
}

void decode_bc4(const BlockFormat& format, const std::uint8_t* blocks, const TexelRows<std::uint8_t>& texels) {
    decode_each(decode_bc4_block, format, blocks, texels);
}

void decode_bc5(const BlockFormat& format, const std::uint8_t* blocks, const TexelRows<std::uint8_t>& texels) {
    decode_each(decode_bc5_block, format, blocks, texels);
}

void encode_bc1(const BlockFormat& format, const TexelRows<const std::uint8_t>& rows, const Encoding& encoding,
                std::uint8_t* blocks) {
    const std::vector<PlainBlock> texels = plain_blocks_of(rows);
    encode_bc1_colours(texels, encoding.quality, encoding.least_opaque_alpha, blocks, format.bytes);
    if (encoding.rdo > 0) {
        repeat_bytes({format.bytes, decode_bc1_block, reindex_bc1}, as_bc1_shows(texels, encoding.least_opaque_alpha),
                     encoding, blocks);
    }
}

void encode_bc3(const BlockFormat& format, const TexelRows<const std::uint8_t>& rows, const Encoding& encoding,
                std::uint8_t* blocks) {
    const std::vector<PlainBlock> texels = plain_blocks_of(rows);
    encode_bc1_colours(texels, encoding.quality, 0, blocks + bc4_blocks.bytes, format.bytes);
    for (std::size_t block = 0; block < texels.size(); ++block) {
        std::array<std::uint8_t, block_texels> alphas{};
        for (std::size_t texel = 0; texel < alphas.size(); ++texel) {
            alphas[texel] = texels[block][4 * texel + 3];
        }
        stb_compress_bc4_block(blocks + block * format.bytes, alphas.data());
    }
}

void encode_bc4(const BlockFormat& format, const TexelRows<const std::uint8_t>& rows, const Encoding& /*encoding*/,
                std::uint8_t* blocks) {
    const std::vector<PlainBlock> texels = plain_blocks_of(rows);
    for (std::size_t block = 0; block < texels.size(); ++block) {
        stb_compress_bc4_block(blocks + block * format.bytes, texels[block].data());
    }
}

void encode_bc5(const BlockFormat& format, const TexelRows<const std::uint8_t>& rows, const Encoding& /*encoding*/,
                std::uint8_t* blocks) {
    const std::vector<PlainBlock> texels = plain_blocks_of(rows);
    for (std::size_t block = 0; block < texels.size(); ++block) {
        stb_compress_bc5_block(blocks + block * format.bytes, texels[block].data());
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
