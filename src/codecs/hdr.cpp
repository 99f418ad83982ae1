#include "byte_fields.h"

#include <fmt/core.h>

#include <sstream>

namespace mipwright {
namespace {

constexpr std::size_t rgbe_bytes = 4;

InputError unsupported_hdr(const std::string& what) {
    return unsupported("Radiance HDR files with " + what, "save it as EXR");
}

// Returns where the next row starts.
std::size_t skip_runs(ByteSpan rows, std::size_t at, int width) {
    for (std::size_t channel = 0; channel < rgbe_bytes; ++channel) {
        for (int x = 0; x < width;) {
            const int count = field<std::uint8_t>(rows, at);
            if (count == 0) {
                throw damaged("a run has no length");
            }
            x += count > 128 ? count - 128 : count;
            at += 1 + slice(rows, at + 1, count > 128 ? 1 : count).size();
        }
    }
    return at;
}

void require_whole_rows(ByteSpan rows, Size size) {
    const auto starts_runs = [&](std::size_t at) {
        return size.width >= 8 && big_endian<std::uint32_t>(rows, at) == (0x02020000U | size.width);
    };
    if (!starts_runs(0)) {
        for (std::size_t texel = 0; texel < size.area(); ++texel) {
            if (big_endian<std::uint32_t>(rows, texel * rgbe_bytes) >> 8U == 0x010101) {
                throw unsupported_hdr("the run-length coding of before 1991");
            }
        }
        return;
    }
    std::size_t at = 0;
    for (int y = 0; y < size.height; ++y) {
        if (!starts_runs(at)) {
            throw damaged("a row does not start as it should");
        }
        at = skip_runs(rows, at + rgbe_bytes, size.width);
    }
}

}  // namespace

// stb_image takes only rows from the top left and one wording of the header, so it gets that wording.
TextureLayers decode_hdr(ByteSpan contents, Progress& /*progress*/) {
    const std::string_view text = as_text(contents);
    const std::size_t header_end = text.find("\n\n");
    const std::size_t size_end = header_end == std::string_view::npos ? header_end : text.find('\n', header_end + 2);
    if (size_end == std::string_view::npos) {
        throw cut_off();
    }
    if (text.substr(0, header_end).find("FORMAT=32-bit_rle_xyze") != std::string_view::npos) {
        throw unsupported_hdr("XYZ colour");
    }
    std::string down;
    std::string across;
    Size size;
    if (!(std::istringstream(std::string(text.substr(header_end, size_end - header_end))) >> down >> size.height >>
          across >> size.width)) {
        throw damaged("it does not give its size");
    }
    if ((down != "-Y" && down != "+Y") || (across != "+X" && across != "-X")) {
        throw unsupported_hdr("columns stored as rows");
    }
    require_valid_size(size, "the image");
    const ByteSpan rows = contents.subspan(size_end + 1);
    require_whole_rows(rows, size);

    const std::string header =
        fmt::format("#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y {} +X {}\n", size.height, size.width);
    Bytes restated(header.begin(), header.end());
    restated.insert(restated.end(), rows.begin(), rows.end());
    Image image = decode_with_stb(restated);
    if (down == "+Y") {
        image.flip_top_to_bottom();
    }
    if (across == "-X") {
        image.flip_left_to_right();
    }
    return lone_image(std::move(image));
}

}  // namespace mipwright
