// stb_image decodes, since another decoder would change the texels of what users have built. It skips the profile and
// the orientation, and takes a cut-off file for whole, so the markers are read here.

#include "byte_fields.h"
#include "colour_profile.h"
#include "decoders.h"
#include "orientation.h"

#include <algorithm>
#include <map>

namespace mipwright {
namespace {

constexpr std::uint8_t marker_prefix = 0xFF;
constexpr std::uint8_t end_of_image = 0xD9;

bool starts_frame(std::uint8_t marker) {
    return marker >= 0xC0 && marker <= 0xCF && marker != 0xC4 && marker != 0xC8 && marker != 0xCC;
}

// Fill bytes, an escaped 0xFF in a scan, and restart markers.
bool stands_alone(std::uint8_t marker) {
    return marker == marker_prefix || marker <= 0x01 || (marker >= 0xD0 && marker <= 0xD8);
}

void check_frame(std::uint8_t marker, ByteSpan segment, ByteSpan contents) {
    constexpr std::uint8_t progressive = 0xC2;
    if (marker > progressive || field<std::uint8_t>(segment, 2) != 8) {
        throw InputError({}, "lossless, arithmetic and 12-bit JPEG are not supported", "save it as an ordinary JPEG");
    }
    const Size size{big_endian<std::uint16_t>(segment, 5), big_endian<std::uint16_t>(segment, 3)};
    require_valid_size(size, "the image");
    // A block of 64 texels takes at least a bit.
    require_plausible(size.area(), contents, 512);
}

struct JpegNotes {
    ByteSpan exif;
    std::map<int, ByteSpan> profile_parts;

    void take(std::uint8_t marker, ByteSpan segment) {
        using namespace std::string_view_literals;
        const std::string_view text = as_text(segment).substr(std::min<std::size_t>(2, segment.size()));
        if (marker == 0xE1 && text.starts_with("Exif\0\0"sv) && exif.empty()) {
            exif = segment.subspan(2);
        } else if (marker == 0xE2 && text.starts_with("ICC_PROFILE\0"sv) && segment.size() > 16) {
            profile_parts.emplace(segment[14], segment.subspan(16));
        }
    }
};

// Walks the segments, so that the end marker of an embedded thumbnail is not taken for the file's.
JpegNotes read_whole_jpeg(ByteSpan contents) {
    JpegNotes notes;
    std::size_t at = 2;
    while (true) {
        at = std::ranges::find(contents.subspan(at), marker_prefix) - contents.begin();
        const auto marker = field<std::uint8_t>(contents, ++at);
        if (marker == end_of_image) {
            return notes;
        }
        if (!stands_alone(marker)) {
            const ByteSpan segment = slice(contents, at + 1, big_endian<std::uint16_t>(contents, at + 1));
            if (starts_frame(marker)) {
                check_frame(marker, segment, contents);
            }
            notes.take(marker, segment);
            at += 1 + segment.size();
        }
    }
}

}  // namespace

TextureLayers decode_jpeg(ByteSpan contents, Progress& /*progress*/) {
    const JpegNotes notes = read_whole_jpeg(contents);
    Bytes icc;
    for (const auto& [number, part] : notes.profile_parts) {
        icc.insert(icc.end(), part.begin(), part.end());
    }
    return with_icc(lone_image(upright(decode_with_stb(contents), notes.exif)), icc);
}

}  // namespace mipwright
