// stb_image refuses run-length coding and misreads OS/2 palettes and the 52- and 56-byte headers that
// paint programs write. So every BMP is first restated with a version 4 header and plain rows.

#include "byte_fields.h"
#include "colour_profile.h"
#include "decoders.h"

#include <algorithm>
#include <cstdlib>
#include <limits>

namespace mipwright {
namespace {

constexpr std::uint32_t file_header_bytes = 14;
constexpr std::uint32_t os2_header_bytes = 12;
constexpr std::uint32_t version_1_header_bytes = 40;
constexpr std::uint32_t version_3_header_bytes = 56;
constexpr std::uint32_t version_4_header_bytes = 108;
constexpr std::size_t masks_offset = file_header_bytes + version_1_header_bytes;
constexpr std::uint32_t palette_entries = 256;

enum class BmpCompression : std::uint32_t { None, RunLength8, RunLength4, BitFields, AlphaBitFields = 6 };

struct Header {
    std::uint32_t bytes = 0;
    std::uint32_t texels_offset = 0;
    Size size;
    bool top_down = false;
    std::uint16_t bits = 0;
    BmpCompression compression = BmpCompression::None;

    [[nodiscard]] bool is_run_length() const {
        return compression == BmpCompression::RunLength8 || compression == BmpCompression::RunLength4;
    }
    [[nodiscard]] bool has_masks() const {
        return compression == BmpCompression::BitFields || compression == BmpCompression::AlphaBitFields;
    }
};

Header read_header(ByteSpan contents) {
    Header header{.bytes = field<std::uint32_t>(contents, 14), .texels_offset = field<std::uint32_t>(contents, 10)};
    if (header.bytes == os2_header_bytes) {
        header.size = {field<std::uint16_t>(contents, 18), field<std::uint16_t>(contents, 20)};
        header.bits = field<std::uint16_t>(contents, 24);
    } else {
        const int height = std::max(field<std::int32_t>(contents, 22), -std::numeric_limits<int>::max());
        header.size = {field<std::int32_t>(contents, 18), std::abs(height)};
        header.top_down = height < 0;
        header.bits = field<std::uint16_t>(contents, 28);
        header.compression = field<BmpCompression>(contents, 30);
    }
    if ((header.bytes != os2_header_bytes && header.bytes < version_1_header_bytes) ||
        header.texels_offset < std::uint64_t{file_header_bytes} + header.bytes) {
        throw damaged("the BMP header has a wrong length");
    }
    require_valid_size(header.size, "the image");
    if (header.compression != BmpCompression::None && !header.is_run_length() && !header.has_masks()) {
        throw InputError({}, "this kind of BMP compression is not supported", "save it as PNG");
    }
    return header;
}

std::size_t padded_row_bytes(int width, int bits) {
    return (static_cast<std::size_t>(width) * bits + 31) / 32 * 4;
}

// Returns rows with one palette index a byte.
Bytes expand_runs(ByteSpan runs, const Header& header) {
    const bool nibbles = header.compression == BmpCompression::RunLength4;
    const std::size_t stride = padded_row_bytes(header.size.width, 8);
    // A run of 255 texels takes two bytes.
    require_plausible(header.size.area(), runs, 128);
    Bytes rows(stride * header.size.height);
    std::size_t at = 0;
    std::size_t x = 0;
    std::size_t y = 0;
    const auto next = [&] { return field<std::uint8_t>(runs, at++); };
    const auto put = [&](std::uint8_t byte, std::size_t place_in_run) {
        if (x < stride && y * stride < rows.size()) {
            rows[y * stride + x] = !nibbles ? byte : (place_in_run % 2 == 0 ? byte / 16 : byte % 16);
        }
        ++x;
    };
    enum Escape { EndOfRow, EndOfImage, Jump };
    while (true) {
        const std::uint8_t count = next();
        const std::uint8_t value = next();
        if (count > 0) {
            for (std::size_t i = 0; i < count; ++i) {
                put(value, i);
            }
        } else if (value == EndOfRow) {
            x = 0;
            ++y;
        } else if (value == EndOfImage) {
            return rows;
        } else if (value == Jump) {
            x += next();
            y += next();
        } else {
            const ByteSpan literal = slice(runs, at, nibbles ? (value + 1) / 2 : value);
            for (std::size_t i = 0; i < value; ++i) {
                put(literal[nibbles ? i / 2 : i], i);
            }
            at += literal.size() + literal.size() % 2;
        }
    }
}

Bytes full_palette(ByteSpan before_texels, const Header& header) {
    const std::size_t entry_bytes = header.bytes == os2_header_bytes ? 3 : 4;
    const ByteSpan stored = before_texels.subspan(file_header_bytes + header.bytes);
    Bytes palette(std::size_t{palette_entries} * 4);
    for (std::size_t entry = 0; entry < std::min<std::size_t>(palette_entries, stored.size() / entry_bytes); ++entry) {
        std::ranges::copy(stored.subspan(entry * entry_bytes, 3), &palette[entry * 4]);
    }
    return palette;
}

// Empty where there is none.
ByteSpan bmp_profile(ByteSpan contents, const Header& header) {
    constexpr std::uint32_t version_5_header_bytes = 124;
    const ByteSpan info = contents.subspan(file_header_bytes);
    if (header.bytes < version_5_header_bytes || as_text(slice(info, 56, 4)) != "DEBM") {
        return {};
    }
    return slice(info, field<std::uint32_t>(info, 112), field<std::uint32_t>(info, 116));
}

}  // namespace

TextureLayers decode_bmp(ByteSpan contents, Progress& /*progress*/) {
    const Header header = read_header(contents);
    const ByteSpan before_texels = slice(contents, 0, header.texels_offset);
    const ByteSpan stored = contents.subspan(header.texels_offset);
    const Bytes expanded = header.is_run_length() ? expand_runs(stored, header) : Bytes();
    const std::uint16_t bits = header.is_run_length() ? 8 : header.bits;
    const ByteSpan rows = slice(header.is_run_length() ? expanded : stored, 0,
                                padded_row_bytes(header.size.width, bits) * header.size.height);
    const Bytes palette = bits <= 8 ? full_palette(before_texels, header) : Bytes();

    Bytes plain(file_header_bytes + version_4_header_bytes);
    set_field(plain, 0, std::array{'B', 'M'});
    set_field(plain, 10, static_cast<std::uint32_t>(plain.size() + palette.size()));
    set_field(plain, 14, version_4_header_bytes);
    set_field(plain, 18, std::array{header.size.width, header.top_down ? -header.size.height : header.size.height});
    set_field(plain, 26, std::array<std::uint16_t, 2>{1, bits});
    if (header.has_masks()) {
        const bool has_alpha =
            header.bytes >= version_3_header_bytes || header.compression == BmpCompression::AlphaBitFields;
        set_field(plain, 30, BmpCompression::BitFields);
        std::ranges::copy(slice(contents, masks_offset, has_alpha ? 16 : 12), &plain[masks_offset]);
    }
    plain.insert(plain.end(), palette.begin(), palette.end());
    plain.insert(plain.end(), rows.begin(), rows.end());
    return with_icc(lone_image(decode_with_stb(plain)), bmp_profile(contents, header));
}

}  // namespace mipwright
