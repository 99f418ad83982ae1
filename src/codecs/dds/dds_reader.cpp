#include "byte_fields.h"
#include "dds_header.h"
#include "image/statistics.h"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <cctype>

namespace mipwright {
namespace {

InputError unsupported_dds(const std::string& what) {
    return unsupported("DDS files with " + what, "save it as a 2D texture in rgba8, floats or unsigned BC1 to BC7");
}

CodedFormat dxgi_format(std::uint32_t code) {
    const auto row = std::ranges::find(dxgi_formats(), code, &CodedFormat::code);
    if (row != dxgi_formats().end()) {
        return *row;
    }
    if (code == 81 || code == 84) {
        throw unsupported_dds(code == 81 ? "signed BC4" : "signed BC5");
    }
    throw unsupported_dds(code >= 133 && code <= 187 ? "ASTC" : fmt::format("DXGI format {}", code));
}

StoredLayout named_layout(std::uint32_t name) {
    for (const LegacyFormat& row : legacy_formats()) {
        if (row.pixels.flags == DdsPixels::named && row.pixels.name == name) {
            return {row.format};
        }
    }
    // Direct3D 9's two-channel floats, and the signed blocks, are as DXGI has them.
    for (const auto& [legacy, dxgi] :
         {std::pair(112U, 34U), {115U, 16U}, {four_cc("BC4S"), 81U}, {four_cc("BC5S"), 84U}}) {
        if (name == legacy) {
            return dxgi_format(dxgi).layout;
        }
    }
    const auto letters = std::bit_cast<std::array<char, 4>>(name);
    const bool is_text = std::ranges::all_of(letters, [](unsigned char letter) { return std::isprint(letter) != 0; });
    throw unsupported_dds("the format " +
                          (is_text ? std::string(letters.begin(), letters.end()) : std::to_string(name)));
}

StoredLayout masked_layout(DdsPixels pixels) {
    const std::size_t bytes = pixels.bits / 8;
    if ((pixels.flags & (DdsPixels::rgb | DdsPixels::luminance | DdsPixels::only_alpha)) == 0) {
        throw unsupported_dds("a palette, YUV or signed texels");
    }
    if (pixels.bits % 8 != 0 || bytes < 1 || bytes > 4) {
        throw damaged(fmt::format("a texel has {} bits", pixels.bits));
    }
    std::array<std::uint32_t, 4>& masks = pixels.masks;
    if ((pixels.flags & (DdsPixels::with_alpha | DdsPixels::only_alpha)) == 0) {
        masks[3] = 0;
    }
    const bool is_grey = (pixels.flags & DdsPixels::luminance) != 0 || (masks[1] == 0 && masks[2] == 0);
    if ((pixels.flags & DdsPixels::only_alpha) != 0 && bytes == 1) {
        return {PixelFormat::A8};
    }
    // Some writers put the mask of grey outside its bits, so the size alone decides.
    if (is_grey && masks[3] == 0 && bytes <= 2) {
        return {bytes == 1 ? PixelFormat::R8 : PixelFormat::R16};
    }
    if (is_grey) {
        masks[1] = masks[2] = masks[0];
    }
    for (const LegacyFormat& row : legacy_formats()) {
        if (row.pixels.bits == pixels.bits && row.pixels.masks == masks) {
            return {row.format};
        }
    }
    const bool is_deep = std::ranges::any_of(masks, [](std::uint32_t mask) { return std::popcount(mask) > 8; });
    return masked(is_deep ? PixelFormat::Rgba16 : PixelFormat::Rgba8, bytes, masks);
}

// The older header's account of a file, in the terms of the newer one.
CodedFormat legacy_format(const DdsHeader& header, Dx10Header& extension) {
    const DdsPixels& pixels = header.pixels;
    const bool is_named = (pixels.flags & DdsPixels::named) != 0;
    if ((header.shape & DdsHeader::cube_map) != 0) {
        if ((header.shape & DdsHeader::all_faces) != DdsHeader::all_faces) {
            throw unsupported_dds("only some faces of a cube map");
        }
        extension.flags = Dx10Header::cube_map;
    }
    if (is_named && (pixels.name == four_cc("DXT2") || pixels.name == four_cc("DXT4"))) {
        extension.alpha_mode = Dx10Header::premultiplied;
    }
    const StoredLayout layout = is_named ? named_layout(pixels.name) : masked_layout(pixels);
    const bool is_data = layout.kind == StoredLayout::Kind::Masks && layout.sources[2] == 0;
    return {0, layout, is_data ? ColourSpace::Linear : usual_colour_space(layout.format)};
}

// Blocks that are opaque already stay blocks.
void drop_alpha(TextureLayers& texture) {
    const auto is_opaque = [](const Texture& layer) { return alpha_kind(layer.top().view()) == AlphaKind::Opaque; };
    if (std::ranges::all_of(texture.layers, is_opaque)) {
        return;
    }
    for (Texture& layer : texture.layers) {
        for (Image& level : layer.levels) {
            level = made_opaque(level.view());
        }
    }
}

}  // namespace

// Writers disagree on the flags and on the linear size, so sizes are computed and the level count is taken as it is.
TextureLayers decode_dds(ByteSpan contents, Progress& progress) {
    const auto header = field<DdsHeader>(contents, 0);
    const bool is_dx10 = (header.pixels.flags & DdsPixels::named) != 0 && header.pixels.name == four_cc("DX10");
    Dx10Header extension = is_dx10 ? field<Dx10Header>(contents, sizeof header) : Dx10Header{};
    if ((header.shape & DdsHeader::volume) != 0 || extension.dimension == Dx10Header::three_dimensions) {
        throw unsupported_dds("3D textures");
    }
    const CodedFormat format = is_dx10 ? dxgi_format(extension.format) : legacy_format(header, extension);

    const Size size{header.width, header.height};
    TextureLayers result{.cube = (extension.flags & Dx10Header::cube_map) != 0,
                         .array = extension.elements > 1,
                         .states_space = is_dx10 && format.space == ColourSpace::Srgb,
                         .is_finished = true};
    const std::uint64_t layer_count = std::uint64_t{std::max(extension.elements, 1U)} * result.faces();
    require_valid_counts(size, header.level_count, layer_count);
    require_plausible(format.layout.bytes_of(size) * layer_count, contents, 1);
    progress.begin("reading", layer_count);

    const std::uint32_t alpha_mode = extension.alpha_mode & Dx10Header::alpha_mode_mask;
    std::size_t at = sizeof header + (is_dx10 ? sizeof extension : 0);
    while (result.layers.size() < layer_count) {
        Texture& layer = result.layers.emplace_back(
            Texture{{}, format.space, alpha_mode == Dx10Header::premultiplied, alpha_mode == Dx10Header::custom_alpha});
        for (int level = 0; level < std::max(1, static_cast<int>(header.level_count)); ++level) {
            const ByteSpan stored = slice(contents, at, format.layout.bytes_of(level_size(size, level)));
            layer.levels.push_back(format.layout.read(stored, level_size(size, level)));
            at += stored.size();
        }
        progress.advance();
    }
    if (alpha_mode == Dx10Header::opaque) {
        drop_alpha(result);
    }
    return result;
}

}  // namespace mipwright
