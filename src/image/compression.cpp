#include "image/compression.h"

#include "base/parallel.h"

#include <algorithm>
#include <cassert>

namespace mipwright {
namespace {

// Calls `work` in parallel with bands of about that many blocks: their first row of blocks, and their texels.
void for_each_block_band(Size size, PixelFormat format, int blocks, const std::function<void(int, Rect)>& work) {
    const Size block = block_size(format);
    const int rows = std::max(blocks * block.width / rounded_up(size.width, block.width), 1);
    for_each_chunk(size.height, static_cast<std::size_t>(rows) * block.height, [&](std::size_t first, std::size_t end) {
        const auto top = static_cast<int>(first);
        work(top / block.height, {0, top, size.width, static_cast<int>(end - first)});
    });
}

}  // namespace

Image compressed(const ImageView& plain, PixelFormat format, const Encoding& encoding, Progress& progress) {
    const BlockFormat& blocks = info_of(format).blocks;
    assert(blocks.encode != nullptr && plain.format == plain_format(format));
    Image result = Image::unwritten(plain.size, format);
    // A block can repeat only those of its own band.
    const int band_blocks = encoding.rdo > 0 && takes_rdo(format) ? 1 << 15 : 1 << 9;
    for_each_block_band(plain.size, format, band_blocks, [&](int row, Rect band) {
        blocks.encode(blocks, {plain.row(band.y).data(), band.size(), plain.row_stride, bytes_per_texel(plain.format)},
                      encoding, result.writable_row(row).data());
        progress.advance(band.size().area());
    });
    return result;
}

Image decompressed(const ImageView& image) {
    if (!is_compressed(image.format)) {
        return Image(image);
    }
    const BlockFormat& blocks = info_of(image.format).blocks;
    Image result = Image::unwritten(image.size, plain_format(image.format));
    for_each_block_band(image.size, image.format, 1 << 12, [&](int row, Rect band) {
        // One row at a time, since those of a view may have gaps between them.
        for (int y = band.y; y < band.bottom(); y += blocks.texels.height, ++row) {
            blocks.decode(blocks, image.row(row).data(),
                          {result.writable_row(y).data(),
                           {band.width, std::min(blocks.texels.height, band.bottom() - y)},
                           result.view().row_stride,
                           bytes_per_texel(result.format())});
        }
    });
    return result;
}

Image decompressed(const ImageView& image, Rect part) {
    const Rect blocks = blocks_around(part, image.size, image.format);
    const Image plain = decompressed(image.region(blocks));
    return blocks == part ? plain
                          : Image(plain.view().region({part.x - blocks.x, part.y - blocks.y, part.width, part.height}));
}

Image decompressed(const Image& image) {
    return is_compressed(image.format()) ? decompressed(image.view()) : image;
}

Texture decompressed(const Texture& texture) {
    Texture plain = texture;
    for (Image& level : plain.levels) {
        level = decompressed(level);
    }
    return plain;
}

}  // namespace mipwright
