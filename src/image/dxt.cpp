// BC1 to BC5, as the Khronos Data Format Specification 1.3 defines them under S3TC and RGTC.

#include "block_codecs.h"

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

constexpr std::uint32_t clear_index = 3;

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

// Gives each visible texel the nearest of the three colours, and returns the squared error.
int choose_cutout_indices(const PlainBlock& texels, unsigned clear, ColourBlock& block) {
    const std::array<Rgba, 4> palette = palette_of(block, true);
    int total = 0;
    block.indices = 0;
    for (std::size_t texel = 0; texel < block_texels; ++texel) {
        std::pair<int, std::uint32_t> best{(clear >> texel & 1U) != 0 ? 0 : std::numeric_limits<int>::max(),
                                           clear_index};
        for (std::uint32_t index = 0; index < clear_index && best.first > 0; ++index) {
            int error = 0;
            for (std::size_t channel = 0; channel < 3; ++channel) {
                const int miss = palette[index][channel] - texels[4 * texel + channel];
                error += miss * miss;
            }
            best = std::min(best, {error, index});
        }
        total += best.first;
        block.indices |= best.second << 2 * texel;
    }
    return total;
}

// stb_dxt has no mode with clear texels. Its ends, fitted to the visible ones, are nudged to suit three colours.
void encode_cutout(const PlainBlock& texels, unsigned clear, std::uint8_t* bytes) {
    PlainBlock visible{};
    for (std::size_t to = 0, from = 0; to < block_texels && clear != 0xFFFF; from = (from + 1) % block_texels) {
        if ((clear >> from & 1U) == 0) {
            std::copy_n(&texels[4 * from], 3, &visible[4 * to++]);
        }
    }
    ColourBlock fitted;
    stb_compress_dxt_block(reinterpret_cast<std::uint8_t*>(&fitted), visible.data(), 0, STB_DXT_HIGHQUAL);

    ColourBlock best;
    int least_error = std::numeric_limits<int>::max();
    const auto consider = [&](int one, int other) {
        ColourBlock block{static_cast<std::uint16_t>(one), static_cast<std::uint16_t>(other)};
        block = {std::min(block.first, block.second), std::max(block.first, block.second)};
        if (const int error = choose_cutout_indices(texels, clear, block); error < least_error) {
            least_error = error;
            best = block;
        }
    };
    consider(fitted.first, fitted.second);
    for (const int step : {1, -1, 1 << 5, -(1 << 5), 1 << 11, -(1 << 11)}) {
        consider(best.first + step, best.second);
        consider(best.first, best.second + step);
    }
    std::memcpy(bytes, &best, sizeof best);
}

void encode_bc1(PlainBlock texels, const Compression& compression, int mode, std::uint8_t* block) {
    unsigned clear = 0;
    for (std::size_t texel = 0; texel < block_texels; ++texel) {
        clear |= static_cast<unsigned>(texels[4 * texel + 3] < compression.least_opaque_alpha) << texel;
        texels[4 * texel + 3] = 255;  // stb_dxt knows a flat block only if its alpha is flat too.
    }
    if (clear != 0) {
        encode_cutout(texels, clear, block);
        return;
    }
    stb_compress_dxt_block(block, texels.data(), 0, mode);
    // With equal ends the last index is clear, though stb_dxt means it as the same colour.
    if (std::memcmp(block, block + 2, 2) == 0) {
        std::memset(block + 4, 0, 4);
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

void encode_dxt(const PlainBlock& texels, const Compression& compression, std::uint8_t* block) {
    const int mode = compression.quality == Quality::Fast ? STB_DXT_NORMAL : STB_DXT_HIGHQUAL;
    switch (compression.format) {
    case PixelFormat::Bc1:
        return encode_bc1(texels, compression, mode, block);
    case PixelFormat::Bc3:
        return stb_compress_dxt_block(block, texels.data(), 1, mode);
    case PixelFormat::Bc4:
        return stb_compress_bc4_block(block, texels.data());
    default:
        return stb_compress_bc5_block(block, texels.data());
    }
}

}  // namespace mipwright
