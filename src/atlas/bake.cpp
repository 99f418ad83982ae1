#include "atlas/bake.h"

#include "base/parallel.h"
#include "image/float_rows.h"
#include "mips/chain.h"
#include "project/sampler.h"

#include <algorithm>

namespace mipwright {
namespace {

// Fills `slot` with `cell`, whose top left corner goes to `origin`, continued by `wrap`.
void stamp(const ImageView& cell, Rect origin, Rect slot, Wrap wrap, Image& page) {
    const std::size_t texel_bytes = bytes_per_texel(page.format());
    for (int y = slot.y; y < slot.bottom(); ++y) {
        const ByteSpan from = cell.row(wrapped(y - origin.y, cell.size.height, wrap));
        const std::span<std::uint8_t> to = page.writable_row(y);
        for (int x = slot.x; x < slot.right(); ++x) {
            std::memcpy(&to[x * texel_bytes], &from[wrapped(x - origin.x, cell.size.width, wrap) * texel_bytes],
                        texel_bytes);
        }
    }
}

Layout lay_out(const std::vector<CellImage>& cells, const Texture* sheet, const BakeSettings& settings) {
    std::vector<Rect> rects;
    std::vector<Size> sizes;
    for (const CellImage& cell : cells) {
        rects.push_back(cell.rect);
        sizes.push_back(cell.rect.size());
    }
    return sheet != nullptr ? kept_layout(sheet->size(), rects) : pack_cells(sizes, settings.gutter);
}

// An atlas is linear data only if all its images are.
ColourSpace shared_colour_space(const std::vector<CellImage>& cells) {
    const auto holds = [&](ColourSpace space) {
        return std::ranges::any_of(
            cells, [&](const CellImage& cell) { return !cell.missing && cell.image->colour_space == space; });
    };
    return holds(ColourSpace::Linear) && !holds(ColourSpace::Srgb) ? ColourSpace::Linear : ColourSpace::Srgb;
}

// A cell is filtered straight to the texels that it covers in each level of the page.
// Where its size or place does not halve evenly, no row is then dropped or doubled.
std::vector<Size> sizes_in_levels(const Placement& cell, Size page, int level_count) {
    std::vector<Size> sizes{cell.rect.size()};
    for (int level = 1; level < level_count && owns_texels(cell, page, level); ++level) {
        const Rect rect = rect_in_level(cell.rect, page, level);
        sizes.push_back({std::max(rect.width, 1), std::max(rect.height, 1)});
    }
    return sizes;
}

// Empty for the cells of other pages.
std::vector<Texture> cell_chains(const BakedAtlas& atlas, int page, Progress& progress) {
    const Size size = atlas.layout.pages[page];
    const int level_count =
        std::min(full_level_count(size), atlas.settings.mips.levels.value_or(full_level_count(size)));
    std::vector<Texture> chains(atlas.cells.size());
    parallel_for_parts("filtering cells", chains.size(), progress, [&](std::size_t index, Progress& part) {
        if (const Placement& place = atlas.layout.cells[index]; place.page == page) {
            const Texture source = atlas.cells[index].texture();
            chains[index] =
                filter_to_sizes(source, sizes_in_levels(place, size, level_count), atlas.mips_for(index), part);
        }
    });
    return chains;
}

void stamp_level(const BakedAtlas& atlas, std::span<const Texture> chains, Size page, int level, Image& image) {
    parallel_for(chains.size(), [&](std::size_t index) {
        if (level < chains[index].level_count()) {
            const Placement& place = atlas.layout.cells[index];
            stamp(chains[index].levels[level].view(), rect_in_level(place.rect, page, level),
                  rect_in_level(place.slot, page, level), atlas.settings.mips.wrap, image);
        }
    });
}

// The page's own chain supplies what no cell owns: a sheet's margins, and the levels coarser than a slot.
Texture plain_page(const BakedAtlas& atlas, int page, const Texture* sheet, Progress& progress) {
    const Size size = atlas.layout.pages[page];
    const std::vector<Texture> chains = cell_chains(atlas, page, progress);
    Texture top;
    if (sheet != nullptr) {
        top = filter_to_sizes(*sheet, std::array{size}, atlas.mips_for(*sheet, AlphaKind::Opaque), progress);
    } else {
        const Texture& any = *std::ranges::max_element(chains, {}, &Texture::level_count);
        top = any.with_levels({Image(size, any.format())});
        stamp_level(atlas, chains, size, 0, top.levels.front());
    }
    const MipSettings& mips = atlas.settings.mips;
    Texture texture = make_plain_mips(
        top, {.levels = mips.levels, .alpha_is_data = mips.alpha_is_data, .normal = mips.normal}, progress);
    for (int level = 1; level < texture.level_count(); ++level) {
        stamp_level(atlas, chains, size, level, texture.levels[level]);
    }
    return texture;
}

Image picture_of(const Texture& plain, ColourSpace colour_space) {
    const PixelFormat format =
        info_of(plain.format()).component == Component::Unorm8 ? PixelFormat::Rgba8 : PixelFormat::Rgba16;
    const ColourSpace coding = is_float(plain.format()) ? colour_space : plain.colour_space;
    return plain.format() == format ? plain.top() : converted(plain.top().view(), format, {plain.colour_space, coding});
}

}  // namespace

Texture CellImage::texture() const {
    return image->with_levels({rect.size() == image->size() ? image->top() : Image(view())});
}

BakeSettings BakeSettings::of(const Settings& settings) {
    return {settings.mips, settings.layout.gutter, settings.sampler.alpha_mode, settings.sampler.alpha_cutoff};
}

MipSettings BakeSettings::for_cell(AlphaKind alpha, const std::optional<Filtering>& filtering) const {
    MipSettings own = mips.with(filtering);
    own.format = mips.format.value_or(PixelFormat::Rgba8);
    if (alpha == AlphaKind::Opaque) {
        own.alpha_coverage.reset();
    } else if (!own.alpha_coverage && alpha_mode_for(alpha, alpha_mode, mips) == AlphaMode::Cutout) {
        own.alpha_coverage = alpha_cutoff;
    }
    return own;
}

MipSettings BakedAtlas::mips_for(const Texture& source, AlphaKind alpha,
                                 const std::optional<Filtering>& filtering) const {
    MipSettings own = settings.for_cell(alpha, filtering);
    // Floats among painted tiles hold light, which the page stores as sRGB.
    const bool is_light = is_float(source.format()) && colour_space == ColourSpace::Srgb;
    own.colour_space = is_light ? ColourSpace::Linear : colour_space;
    own.to_srgb = own.to_srgb || is_light;
    return own;
}

BakedAtlas bake(std::vector<CellImage> cells, const Texture* sheet, const BakeSettings& settings, Progress& progress) {
    BakedAtlas atlas{.settings = settings, .cells = std::move(cells)};
    const bool is_data = !holds_colour(settings.mips.format.value_or(PixelFormat::Rgba8));
    atlas.colour_space =
        settings.mips.colour_space.value_or(is_data ? ColourSpace::Linear : shared_colour_space(atlas.cells));
    atlas.layout = lay_out(atlas.cells, sheet, settings);
    atlas.alpha_kinds.resize(atlas.cells.size());
    parallel_for(atlas.cells.size(),
                 [&](std::size_t index) { atlas.alpha_kinds[index] = alpha_kind(atlas.cells[index].view()); });
    for (int page = 0; page < std::ssize(atlas.layout.pages); ++page) {
        const Texture& plain = atlas.plain_pages.emplace_back(plain_page(atlas, page, sheet, progress));
        atlas.pictures.push_back(picture_of(plain, atlas.colour_space));
        atlas.pages.push_back(std::make_shared<const Texture>(
            compress_mips(plain, plain, settings.for_cell(AlphaKind::Cutout), progress)));
    }
    return atlas;
}

}  // namespace mipwright
