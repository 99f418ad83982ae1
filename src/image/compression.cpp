#include "compress/block_codecs.h"
#include "image/float_rows.h"

#include <algorithm>

namespace mipwright {
namespace {

void decode_block(const std::uint8_t* block, PixelFormat format, PlainBlock& texels) {
    switch (format) {
    case PixelFormat::Bc1:
        return decode_bc1(block, texels);
    case PixelFormat::Bc2:
        return decode_bc2(block, texels);
    case PixelFormat::Bc3:
        return decode_bc3(block, texels);
    case PixelFormat::Bc4:
        return decode_bc4(block, texels);
    case PixelFormat::Bc5:
        return decode_bc5(block, texels);
    case PixelFormat::Bc7:
        return decode_bc7(block, texels);
    default:
        return decode_bc6h(block, format == PixelFormat::Bc6hSigned, texels);
    }
}

// A block that hangs over the edge repeats the last texels, which adds no colour to fit.
template <std::size_t TexelBytes>
void gather_blocks(const ImageView& plain, int top, std::span<PlainBlock> blocks) {
    constexpr std::size_t block_row_bytes = block_side * TexelBytes;
    const std::size_t whole = plain.size.width / block_side;
    for (int y = 0; y < block_side; ++y) {
        const ByteSpan row = plain.row(std::min(top + y, plain.size.height - 1));
        for (std::size_t block = 0; block < whole; ++block) {
            std::memcpy(&blocks[block][y * block_row_bytes], &row[block * block_row_bytes], block_row_bytes);
        }
        for (std::size_t x = 0; whole < blocks.size() && x < block_side; ++x) {
            const std::size_t from = std::min(whole * block_row_bytes + x * TexelBytes, row.size() - TexelBytes);
            std::memcpy(&blocks[whole][y * block_row_bytes + x * TexelBytes], &row[from], TexelBytes);
        }
    }
}

}  // namespace

Image compressed(const ImageView& plain, const Compression& compression, Progress& progress) {
    Image result = Image::unwritten(plain.size, compression.format);
    const std::size_t texel_bytes = bytes_per_texel(plain.format);
    const auto gather = texel_bytes == 4 ? gather_blocks<4> : (texel_bytes == 2 ? gather_blocks<2> : gather_blocks<1>);
    for_each_band(plain.size, [&](int first_row, int end_row) {
        std::vector<PlainBlock> blocks(row_count(plain.size.width, compression.format));
        for (int top = first_row; top < end_row; top += block_side) {
            gather(plain, top, blocks);
            std::uint8_t* to = result.writable_row(top / block_side).data();
            if (compression.format == PixelFormat::Bc7) {
                encode_bc7(blocks, compression.quality, to);
            } else {
                encode_dxt(blocks, compression, to);
            }
            progress.advance(Size{plain.size.width, std::min(block_side, end_row - top)}.area());
        }
    });
    return result;
}

Image decompressed(const ImageView& image) {
    if (!is_compressed(image.format)) {
        return Image(image);
    }
    Image result = Image::unwritten(image.size, plain_format(image.format));
    const std::size_t block_row_bytes = row_bytes(block_side, result.format());
    const std::size_t stride = result.view().row_stride;
    for_each_band(image.size, [&](int first_row, int end_row) {
        PlainBlock texels{};
        for (int top = first_row; top < end_row; top += block_side) {
            const std::uint8_t* block = image.row(top / block_side).data();
            std::uint8_t* to = result.writable_row(top).data();
            for (std::size_t at = 0; at < stride; at += block_row_bytes, block += info_of(image.format).block_bytes) {
                decode_block(block, image.format, texels);
                for (int y = 0; y < std::min(block_side, end_row - top); ++y) {
                    std::memcpy(to + y * stride + at, &texels[y * block_row_bytes],
                                std::min(block_row_bytes, stride - at));
                }
            }
        }
    });
    return result;
}

Texture decompressed(const Texture& texture) {
    Texture plain = texture;
    for (Image& level : plain.levels) {
        level = is_compressed(level.format()) ? decompressed(level.view()) : level;
    }
    return plain;
}

}  // namespace mipwright
