// Reads the merged image, as Adobe's "Photoshop File Formats Specification" lays it out. stb_image would misread
// 16-bit runs, and would take a saved alpha channel for transparency and so change the colours.

#include "byte_fields.h"
#include "colour_profile.h"
#include "image/float_rows.h"
#include "stored_texels.h"

#include <fmt/core.h>

#include <algorithm>

namespace mipwright {
namespace {

enum class ColourMode : std::uint16_t { Grey = 1, Rgb = 3 };

struct PsdSections {
    bool is_large = false;  // PSB, whose lengths are twice as wide.
    ByteSpan resources;
    ByteSpan layers;
    ByteSpan merged;
};

InputError unsupported_psd(const std::string& what) {
    return unsupported("PSD files with " + what, "convert it to RGB with 8 or 16 bits, or export a PNG");
}

PsdSections sections_of(ByteSpan contents) {
    constexpr std::size_t header_bytes = 26;
    const bool is_large = big_endian<std::uint16_t>(contents, 4) == 2;
    std::size_t at = header_bytes;
    const auto next = [&](bool wide) {
        const ByteSpan section = wide ? slice(contents, at + 8, big_endian<std::uint64_t>(contents, at))
                                      : slice(contents, at + 4, big_endian<std::uint32_t>(contents, at));
        at += (wide ? 8 : 4) + section.size();
        return section;
    };
    next(false);
    return {is_large, next(false), next(is_large), contents.subspan(at)};
}

// Empty where there is none.
ByteSpan psd_resource(ByteSpan resources, std::uint16_t number) {
    for (std::size_t at = 0; at < resources.size();) {
        const std::size_t length_at = at + 6 + (field<std::uint8_t>(resources, at + 6) + 2) / 2 * 2;
        const ByteSpan data = slice(resources, length_at + 4, big_endian<std::uint32_t>(resources, length_at));
        if (big_endian<std::uint16_t>(resources, at + 4) == number) {
            return data;
        }
        at = length_at + 4 + (data.size() + 1) / 2 * 2;
    }
    return {};
}

// Without "Maximize Compatibility", the merged image is blank.
void require_real_merged_image(ByteSpan resources) {
    constexpr std::uint16_t version_info = 1057;
    if (const ByteSpan info = psd_resource(resources, version_info);
        !info.empty() && field<std::uint8_t>(info, 4) == 0) {
        throw InputError({}, "the PSD has no merged image", "save it with Maximize Compatibility, or export a PNG");
    }
}

// Otherwise the first further channel is one that the artist saved, and the colours were not blended with white.
bool has_transparency(const PsdSections& sections) {
    const std::size_t count_at = sections.is_large ? 8 : 4;
    if (sections.layers.size() < count_at + 2) {
        return false;
    }
    if (std::ranges::any_of(sections.layers.first(count_at), std::identity())) {
        return big_endian<std::int16_t>(sections.layers, count_at) < 0;
    }
    return as_text(sections.layers).find("8BIMMt") != std::string_view::npos;
}

void unpack_bits(ByteSpan runs, std::span<std::uint8_t> row) {
    for (std::size_t at = 0; !row.empty();) {
        const auto header = field<std::int8_t>(runs, at++);
        const std::size_t count = header == -128 ? 0 : 1 + std::abs(header);
        if (count > row.size()) {
            throw damaged("a run is longer than its row");
        }
        if (header >= 0) {
            std::ranges::copy(slice(runs, at, count), row.begin());
            at += count;
        } else if (count > 0) {
            std::ranges::fill(row.first(count), field<std::uint8_t>(runs, at++));
        }
        row = row.subspan(count);
    }
}

// The stored bytes of every row of one channel, then of the next.
std::vector<ByteSpan> stored_rows(const PsdSections& sections, bool is_packed, std::size_t count, std::size_t length) {
    const std::size_t entry_bytes = !is_packed ? 0 : (sections.is_large ? 4 : 2);
    std::vector<ByteSpan> rows;
    for (std::size_t at = 2 + count * entry_bytes; rows.size() < count; at += length) {
        const std::size_t entry = 2 + rows.size() * entry_bytes;
        if (is_packed) {
            length = sections.is_large ? big_endian<std::uint32_t>(sections.merged, entry)
                                       : big_endian<std::uint16_t>(sections.merged, entry);
        }
        rows.push_back(slice(sections.merged, at, length));
    }
    return rows;
}

void remove_white(FloatRow& row, int /*y*/) {
    for (int plane = 0; plane < alpha_plane; ++plane) {
        std::ranges::transform(row[plane], row[alpha_plane], row[plane].begin(), [](float blended, float alpha) {
            return alpha > 0 ? 1 + (blended - 1) / alpha : blended;
        });
    }
}

}  // namespace

TextureLayers decode_psd(ByteSpan contents, Progress& progress) {
    const std::size_t channels = big_endian<std::uint16_t>(contents, 12);
    const Size size{big_endian<std::int32_t>(contents, 18), big_endian<std::int32_t>(contents, 14)};
    const int bits = big_endian<std::uint16_t>(contents, 22);
    const auto mode = big_endian<ColourMode>(contents, 24);
    require_valid_size(size, "the image");
    if (mode != ColourMode::Grey && mode != ColourMode::Rgb) {
        throw unsupported_psd("indexed, CMYK, Lab or duotone colour");
    }
    if (bits != 8 && bits != 16) {
        throw unsupported_psd(fmt::format("{} bits a channel", bits));
    }
    const std::size_t colours = mode == ColourMode::Grey ? 1 : 3;
    if (channels < colours) {
        throw damaged("it has too few channels");
    }
    const PsdSections sections = sections_of(contents);
    require_real_merged_image(sections.resources);
    const auto compression = big_endian<std::uint16_t>(sections.merged, 0);
    if (compression > 1) {
        throw unsupported_psd("a ZIP-compressed merged image");
    }

    const std::size_t value_bytes = bits / 8;
    const std::size_t used = std::min(channels, colours + 1);
    require_plausible(size.area() * channels * value_bytes, contents, compression == 1 ? run_length_ratio : 1);
    Bytes plane(size.width * value_bytes);
    Bytes texels(plane.size() * used);
    const std::vector<ByteSpan> rows = stored_rows(sections, compression == 1, channels * size.height, plane.size());
    const StoredLayout layout =
        painted_layout(bits == 8 ? Component::Unorm8 : Component::Unorm16, used, colours == 1, used > colours);
    Image image = Image::unwritten(size, layout.format);
    progress.begin("reading", size.height);
    for (int y = 0; y < size.height; ++y, progress.advance()) {
        for (std::size_t channel = 0; channel < used; ++channel) {
            const ByteSpan row = rows[channel * size.height + y];
            compression == 1 ? unpack_bits(row, plane) : static_cast<void>(std::ranges::copy(row, plane.begin()));
            spread_channel(plane, value_bytes, channel, used, texels);
        }
        swap_bytes_of_each(texels, value_bytes);
        layout.read_row(texels, image.writable_row(y));
    }
    if (used > colours && has_transparency(sections)) {
        image = converted(image.view(), image.format(), {.change = remove_white});
    }
    constexpr std::uint16_t icc_resource = 1039;
    return with_icc(lone_image(std::move(image), colours == 1), psd_resource(sections.resources, icc_resource));
}

}  // namespace mipwright
