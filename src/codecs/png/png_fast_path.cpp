#include "png_fast_path.h"

#include "byte_fields.h"
#include "deflate.h"
#include "platform/memory.h"
#include "png_unfilter.h"

namespace mipwright {
namespace {

constexpr std::size_t png_signature_bytes = 8;

// The data of the IDAT chunks. Empty if a checksum is wrong, or a chunk has a say in the texels.
std::vector<ByteSpan> image_chunks(ByteSpan contents) {
    std::vector<ByteSpan> chunks;
    for (std::size_t at = png_signature_bytes;;) {
        const ByteSpan chunk = slice(contents, at + 4, 4 + std::uint64_t{big_endian<std::uint32_t>(contents, at)});
        const std::string_view kind = as_text(chunk.first(4));
        at += 4 + chunk.size() + 4;
        const bool is_known = kind == "IHDR" || kind == "PLTE" || kind == "IDAT" || kind == "IEND";
        const bool is_critical = kind[0] < 'a';
        if (kind == "tRNS" ||
            (is_critical && (!is_known || crc32_of(chunk) != big_endian<std::uint32_t>(contents, at - 4)))) {
            return {};
        }
        if (kind == "IDAT") {
            chunks.push_back(chunk.subspan(4));
        } else if (kind == "IEND") {
            return chunks;
        }
    }
}

bool inflate_chunks(std::span<const ByteSpan> chunks, std::span<std::uint8_t> rows) {
    if (chunks.size() == 1) {
        return inflate_exactly(chunks.front(), rows);
    }
    const std::shared_ptr<std::uint8_t> stream =
        allocate_bulk(chunks.back().data() + chunks.back().size() - chunks.front().data());
    std::uint8_t* end = stream.get();
    for (const ByteSpan chunk : chunks) {
        end = std::copy(chunk.begin(), chunk.end(), end);
    }
    return inflate_exactly({stream.get(), end}, rows);
}

}  // namespace

std::optional<Image> decode_common_png(ByteSpan contents, Size size, Progress& progress) {
    constexpr std::size_t depth_offset = 24;
    const auto kind = field<std::array<std::uint8_t, 5>>(contents, depth_offset);
    const bool with_alpha = kind == std::array<std::uint8_t, 5>{8, 6};
    const std::vector<ByteSpan> chunks =
        with_alpha || kind == std::array<std::uint8_t, 5>{8, 2} ? image_chunks(contents) : std::vector<ByteSpan>();
    if (chunks.empty()) {
        return std::nullopt;
    }

    // The rows are inflated into the end of the image's own memory, just clear of where they are unfiltered to.
    const int channels = with_alpha ? 4 : 3;
    const std::size_t stride = row_bytes(size.width, PixelFormat::Rgba8);
    const std::size_t filtered_stride = 1 + static_cast<std::size_t>(size.width) * channels;
    const std::size_t end = (stride + 1) * (size.height + rows_unfiltered_together);
    const std::shared_ptr<std::uint8_t> memory = allocate_bulk(end + unfilter_overread_bytes);
    const std::span filtered(memory.get() + end - filtered_stride * size.height, filtered_stride * size.height);
    progress.begin("unpacking", size.height);
    if (!inflate_chunks(chunks, filtered)) {
        return std::nullopt;
    }
    if (!unfilter_to_rgba(filtered.data(), channels, size, memory.get(), progress)) {
        return std::nullopt;
    }
    return Image(size, PixelFormat::Rgba8, memory);
}

}  // namespace mipwright
