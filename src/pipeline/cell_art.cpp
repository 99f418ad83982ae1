#include "cell_art.h"

#include "borders.h"
#include "image/float_rows.h"
#include "importers/importers.h"
#include "mips/chain.h"
#include "mips/normal_coding.h"
#include "mips/seams.h"

#include <algorithm>

namespace mipwright {
namespace {

// A map of a strip is a strip too, at any scale. One of another shape serves every frame.
CellImage same_part(const std::shared_ptr<const Texture>& other, Rect part, Size image) {
    const Size size = other->size();
    const Rect scaled{part.x * size.width / image.width, part.y * size.height / image.height,
                      part.width * size.width / image.width, part.height * size.height / image.height};
    const bool is_alike = size.width * image.height == size.height * image.width && scaled.size().area() > 0;
    return {other, is_alike ? scaled : Rect{0, 0, size.width, size.height}};
}

// One channel of a packed map, or Direct3D's normals turned OpenGL's way.
CellImage as_its_name_says(const CellImage& map, MapRole role, const Path& file) {
    const MapWord* word = MapName::of(file.stem().string()).word;
    Recoding recoding;
    if (const std::optional<int> channel = word != nullptr ? word->channel_of(role) : std::nullopt) {
        recoding.change = [channel](FloatRow& row, int /*y*/) {
            for (int plane = 0; plane < alpha_plane; ++plane) {
                std::ranges::transform(row[*channel], row[plane].begin(), std::identity());
            }
            std::ranges::fill(row[alpha_plane], 1.0F);
        };
    } else if (word != nullptr && word->has_green_down() && role == MapRole::Normal) {
        recoding.change = [coding = NormalCoding::of(map.view())](FloatRow& row, int /*y*/) { coding.flip_y(row); };
    }
    return recoding.change
               ? CellImage::of(map.image->with_levels({converted(map.view(), map.image->format(), recoding)}))
               : map;
}

// `change` works in linear light.
CellImage repainted(const CellImage& base, const std::function<void(FloatRow&, int y)>& change) {
    const ColourSpace space = base.image->colour_space;
    return CellImage::of(Texture::of(
        converted(base.view(), rgba_format(info_of(base.image->format()).component), {space, space, change}), space));
}

CellImage tinted(const CellImage& base, Tint tint) {
    return repainted(base, [light = linear_rgb_of(tint)](FloatRow& row, int /*y*/) {
        for (int plane = 0; plane < alpha_plane; ++plane) {
            std::ranges::for_each(row[plane], [&](float& value) { value *= light[plane]; });
        }
    });
}

CellImage overlaid(const CellImage& base, const CellImage& overlay, Tint tint, Progress& progress) {
    const Size size = base.rect.size();
    const Texture top = filter_to_sizes(overlay.texture(), std::array{size}, {}, progress);
    const glm::vec3 light = linear_rgb_of(tint);
    const auto lay_on = [&](FloatRow& row, int y) {
        FloatRow over(size.width);
        decode_row(top.top().view(), y, top.colour_space, over);
        for (int x = 0; x < size.width; ++x) {
            const float cover = over[alpha_plane][x];
            const float alpha = cover + row[alpha_plane][x] * (1 - cover);
            for (int plane = 0; plane < alpha_plane && cover > 0; ++plane) {
                row[plane][x] = std::lerp(row[plane][x], over[plane][x] * light[plane], cover / alpha);
            }
            row[alpha_plane][x] = alpha;
        }
    };
    return repainted(base, lay_on);
}

CellImage blended(const CellImage& base, const CellImage& other, float share) {
    const ColourSpace space = base.image->colour_space;
    const auto mix_in = [&](FloatRow& row, int y) {
        FloatRow next(row.width());
        decode_row(other.view(), y, space, next);
        for (int x = 0; x < row.width(); ++x) {
            const float alpha = std::lerp(row[alpha_plane][x], next[alpha_plane][x], share);
            for (int plane = 0; plane < alpha_plane && alpha > 0; ++plane) {
                row[plane][x] = std::lerp(row[plane][x], next[plane][x], share * next[alpha_plane][x] / alpha);
            }
            row[alpha_plane][x] = alpha;
        }
    };
    return repainted(base, mix_in);
}

}  // namespace

CellTexels texels_of(const CellArt& art, const std::shared_ptr<const Texture>& image, const ArtFiles& files,
                     const ArtCells& cells, Progress& progress) {
    const Size size = image->size();
    const Rect part = art.cut.piece_of(art.is_part ? art.rect : Rect{0, 0, size.width, size.height});
    CellTexels texels{.colour = {image, part}};
    if (art.blend && art.is_part) {
        texels.colour = blended(texels.colour, {image, art.cut.piece_of(art.blended_rect())},
                                static_cast<float>(art.blend->percent) / 100);
    }
    if (art.clear_colour) {
        texels.colour = CellImage::of(image->with_levels({keyed_out(texels.colour.view(), *art.clear_colour)}));
    }
    for (const Overlay& overlay : art.overlays) {
        if (const std::shared_ptr<const Texture> top = overlay.cell.empty() ? files(overlay.file, true) : nullptr) {
            texels.colour = overlaid(texels.colour, same_part(top, part, size), overlay.shown_tint(), progress);
        }
    }
    if (art.tint != no_tint) {
        texels.colour = tinted(texels.colour, art.tint);
    }
    for (const Overlay& overlay : art.overlays) {
        if (const CellTexels* top = overlay.cell.empty() ? nullptr : cells(overlay.cell)) {
            texels.colour = overlaid(texels.colour, top->colour, overlay.shown_tint(), progress);
            texels.missing = texels.missing || top->missing;
        }
    }
    for (const auto& [role, file] : art.maps) {
        if (const std::shared_ptr<const Texture> map = files(file, role == MapRole::Emissive)) {
            texels.maps[role] = as_its_name_says(same_part(map, part, size), role, file);
        }
    }
    if (art.joined != 0) {
        take_border_off(texels, art.joined);
    }
    texels.alpha = alpha_kind(texels.colour.view());
    texels.edges = edges_of_tile(texels.colour.view());
    return texels;
}

}  // namespace mipwright
