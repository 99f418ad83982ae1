#include "byte_fields.h"
#include "codecs/codecs.h"
#include "dds_header.h"

#include <algorithm>

namespace mipwright {
namespace {

// More programs read the older header, so it is used wherever it says the same. Null where it cannot.
const DdsPixels* legacy_pixels(const TextureLayers& texture) {
    const Texture& first = texture.first();
    const auto row = std::ranges::find(legacy_formats(), first.format(), &LegacyFormat::format);
    const bool same_colour = first.colour_space == ColourSpace::Srgb
                                 ? !texture.states_space || !can_mark_srgb(Container::Dds, first.format())
                                 : usual_colour_space(first.format()) == ColourSpace::Linear;
    return row != legacy_formats().end() && same_colour && !texture.array && !first.premultiplied ? &row->pixels
                                                                                                  : nullptr;
}

std::uint32_t alpha_mode_of(const Texture& texture) {
    if (texture.premultiplied) {
        return Dx10Header::premultiplied;
    }
    return texture.alpha_is_data ? Dx10Header::custom_alpha : 0;
}

DdsHeader header_of(const TextureLayers& texture) {
    constexpr std::uint32_t has_size_caps_and_format = 0x1007;
    constexpr std::uint32_t has_level_count = 0x20000;
    constexpr std::uint32_t has_linear_size = 0x80000;
    constexpr std::uint32_t has_pitch = 0x8;
    constexpr std::uint32_t is_texture = 0x1000;
    constexpr std::uint32_t is_complex = 0x8;
    constexpr std::uint32_t has_mips = 0x400000;
    const Texture& first = texture.first();
    const bool blocks = is_compressed(first.format());
    return {.flags = has_size_caps_and_format | has_level_count | (blocks ? has_linear_size : has_pitch),
            .height = first.size().height,
            .width = first.size().width,
            .pitch_or_linear_size =
                static_cast<std::uint32_t>(blocks ? first.top().bytes().size() : first.top().view().row_stride),
            .level_count = static_cast<std::uint32_t>(first.level_count()),
            .caps =
                is_texture | (first.level_count() > 1 ? is_complex | has_mips : 0) | (texture.cube ? is_complex : 0),
            .shape = texture.cube ? DdsHeader::cube_map | DdsHeader::all_faces : 0};
}

}  // namespace

ByteParts encode_dds(const TextureLayers& texture) {
    const Texture& first = texture.first();
    const DdsPixels* legacy = legacy_pixels(texture);
    DdsHeader header = header_of(texture);
    header.pixels = legacy != nullptr ? *legacy : DdsPixels{DdsPixels::named, four_cc("DX10")};
    Bytes head;
    append_field(head, header);
    if (legacy == nullptr) {
        append_field(head, Dx10Header{.format = code_for(dxgi_formats(), first.format(), first.colour_space)->code,
                                      .flags = texture.cube ? Dx10Header::cube_map : 0,
                                      .elements = static_cast<std::uint32_t>(texture.elements()),
                                      .alpha_mode = alpha_mode_of(first)});
    }
    ByteParts parts(std::move(head));
    for (const Texture& layer : texture.layers) {
        for (const Image& level : layer.levels) {
            parts.borrow(level.bytes());
        }
    }
    return parts;
}

}  // namespace mipwright
