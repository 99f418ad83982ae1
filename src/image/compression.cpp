#include "image/compression.h"

#include "image/float_rows.h"

#include <algorithm>
#include <cassert>

namespace mipwright {
namespace {

// Calls `work` with each row of blocks: its number, its first row of texels, and how many of those the image has.
void for_each_block_row(Size size, PixelFormat format, const std::function<void(int, int, int)>& work) {
    const int rows = block_size(format).height;
    for_each_band(size, [&](int first_row, int end_row) {
        for (int top = rounded_up(first_row, rows); top < end_row; top += rows) {
            work(top / rows, top, std::min(rows, size.height - top));
        }
    });
}

// A block that hangs over the edge repeats the last texels, which adds no colour to fit.
std::vector<PlainBlock> blocks_in_row(const ImageView& plain, int top, Size block) {
    const std::size_t texel_bytes = bytes_per_texel(plain.format);
    const std::size_t block_row_bytes = block.width * texel_bytes;
    assert(block_row_bytes * block.height <= sizeof(PlainBlock));
    std::vector<PlainBlock> blocks(rounded_up(plain.size.width, block.width) / block.width);
    const std::size_t whole = plain.size.width / block.width;
    // A copy of a known size is several times as fast.
    constexpr std::size_t usual_row_bytes = 16;
    for (int y = 0; y < block.height; ++y) {
        const ByteSpan row = plain.row(std::min(top + y, plain.size.height - 1));
        for (std::size_t index = 0; index < whole; ++index) {
            std::uint8_t* to = &blocks[index][y * block_row_bytes];
            const std::uint8_t* from = &row[index * block_row_bytes];
            block_row_bytes == usual_row_bytes ? std::memcpy(to, from, usual_row_bytes)
                                               : std::memcpy(to, from, block_row_bytes);
        }
        for (int x = 0; whole < blocks.size() && x < block.width; ++x) {
            const std::size_t from = std::min(whole * block_row_bytes + x * texel_bytes, row.size() - texel_bytes);
            std::memcpy(&blocks[whole][y * block_row_bytes + x * texel_bytes], &row[from], texel_bytes);
        }
    }
    return blocks;
}

}  // namespace

Image compressed(const ImageView& plain, PixelFormat format, const Encoding& encoding, Progress& progress) {
    const BlockFormat& blocks = info_of(format).blocks;
    assert(blocks.encode != nullptr && plain.format == plain_format(format));
    Image result = Image::unwritten(plain.size, format);
    for_each_block_row(plain.size, format, [&](int row, int top, int rows) {
        blocks.encode(blocks_in_row(plain, top, blocks.texels), encoding, result.writable_row(row).data());
        progress.advance(Size{plain.size.width, rows}.area());
    });
    return result;
}

Image decompressed(const ImageView& image) {
    if (!is_compressed(image.format)) {
        return Image(image);
    }
    const BlockFormat& blocks = info_of(image.format).blocks;
    Image result = Image::unwritten(image.size, plain_format(image.format));
    const std::size_t block_row_bytes = row_bytes(blocks.texels.width, result.format());
    const std::size_t stride = result.view().row_stride;
    for_each_block_row(image.size, image.format, [&](int row, int top, int rows) {
        PlainBlock texels{};
        const std::uint8_t* block = image.row(row).data();
        std::uint8_t* to = result.writable_row(top).data();
        for (std::size_t at = 0; at < stride; at += block_row_bytes, block += blocks.bytes) {
            blocks.decode(block, texels);
            for (int y = 0; y < rows; ++y) {
                std::memcpy(to + y * stride + at, &texels[y * block_row_bytes], std::min(block_row_bytes, stride - at));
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
