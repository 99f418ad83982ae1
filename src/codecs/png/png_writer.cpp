// Every row takes the Up filter, and libdeflate packs them. That is over ten times as fast as stb_image_write.

#include "byte_fields.h"
#include "codecs/codecs.h"
#include "deflate.h"
#include "platform/memory.h"
#include "png_chunks.h"

#include <algorithm>
#include <limits>

namespace mipwright {
namespace {

// `write_data` appends the chunk's data to the file.
template <typename Write>
void append_chunk(Bytes& file, std::string_view kind, const Write& write_data) {
    const std::size_t start = file.size();
    append_field(file, std::uint32_t{0});
    file.insert(file.end(), kind.begin(), kind.end());
    write_data();
    const ByteSpan chunk = ByteSpan(file).subspan(start + 4);
    if (chunk.size() > std::numeric_limits<std::int32_t>::max()) {
        throw InputError({}, "the image is too large for a PNG", "write DDS or KTX2");
    }
    set_field(file, start, byte_swapped(static_cast<std::uint32_t>(chunk.size() - kind.size())));
    append_field(file, byte_swapped(crc32_of(chunk)));
}

void filter_rows(const ImageView& image, std::uint8_t* to, Progress& progress) {
    constexpr std::uint8_t up_filter = 2;
    const Bytes blank(image.row(0).size());
    for (int y = 0; y < image.size.height; ++y, to += blank.size()) {
        *to++ = up_filter;
        const ByteSpan above = y == 0 ? blank : image.row(y - 1);
        std::transform(image.row(y).begin(), image.row(y).end(), above.begin(), to, std::minus<std::uint8_t>());
        if (info_of(image.format).component == Component::Unorm16) {
            swap_bytes_of_each({to, blank.size()}, 2);
        }
        progress.advance();
    }
}

}  // namespace

Bytes encode_png(const ImageView& image, Progress& progress, PngColour colour) {
    constexpr std::uint8_t grey = 0;
    constexpr std::uint8_t colour_with_alpha = 6;
    const std::size_t filtered_bytes = (1 + image.row(0).size()) * image.size.height;
    const std::shared_ptr<std::uint8_t> filtered = allocate_bulk(filtered_bytes);
    // Packing, which cannot report, takes the other nine tenths.
    progress.begin("writing PNG", 10 * image.size.height);
    filter_rows(image, filtered.get(), progress);

    Bytes file{0x89, 'P', 'N', 'G', '\r', '\n', 0x1A, '\n'};
    append_chunk(file, "IHDR", [&] {
        append_field(file, byte_swapped<std::uint32_t>(image.size.width));
        append_field(file, byte_swapped<std::uint32_t>(image.size.height));
        append_field(
            file, std::array<std::uint8_t, 5>{static_cast<std::uint8_t>(8 * bytes_of(info_of(image.format).component)),
                                              has_alpha(image.format) ? colour_with_alpha : grey});
    });
    if (colour == PngColour::Light) {
        constexpr std::uint32_t gamma_of_one = 100'000;
        append_chunk(file, "gAMA", [&] { append_field(file, byte_swapped(gamma_of_one)); });
    } else if (colour == PngColour::Data) {
        append_chunk(file, "tEXt", [&] { file.insert(file.end(), linear_png_text.begin(), linear_png_text.end()); });
    }
    append_chunk(file, "IDAT", [&] { append_deflated({filtered.get(), filtered_bytes}, file); });
    append_chunk(file, "IEND", [] {});
    progress.advance(9 * image.size.height);
    return file;
}

}  // namespace mipwright
