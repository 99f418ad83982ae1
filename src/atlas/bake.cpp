#include "atlas/bake.h"

#include "atlas/sampler.h"
#include "base/parallel.h"
#include "mips/chain.h"

#include <algorithm>

namespace mipwright {
namespace {

// Fills `slot` with `cell`, whose top left corner goes to `origin`, continued by `wrap`.
void stamp(const ImageView& cell, Rect origin, Rect slot, Wrap wrap, Image& page) {
    const std::size_t texel_bytes = bytes_per_texel(page.format());
    for (int y = slot.y; y < slot.bottom(); ++y) {
        const ByteSpan from = cell.row(wrapped(y - origin.y, cell.size.height, wrap));
        const std::span<std::uint8_t> to = page.row(y);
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

// A page is linear data only if all its images are.
ColourSpace shared_colour_space(const std::vector<CellImage>& cells) {
    const auto holds = [&](ColourSpace space) {
        return std::ranges::any_of(
            cells, [&](const CellImage& cell) { return !cell.missing && cell.image->colour_space == space; });
    };
    return holds(ColourSpace::Linear) && !holds(ColourSpace::Srgb) ? ColourSpace::Linear : ColourSpace::Srgb;
}

// A cell is filtered straight to the texels that it covers in each level of the page.
// Where its size or place does not halve evenly, no row is then dropped or doubled.
std::vector<Size> sizes_in_levels(const Placement& cell, const Texture& page) {
    std::vector<Size> sizes;
    for (int level = 1; level < page.level_count() && owns_texels(cell, page.size(), level); ++level) {
        const Rect rect = rect_in_level(cell.rect, page.size(), level);
        sizes.push_back({std::max(rect.width, 1), std::max(rect.height, 1)});
    }
    return sizes;
}

Image top_level(const BakedAtlas& atlas, int page, const MipSettings& mips, Progress& progress) {
    Image image(atlas.layout.pages[page], *mips.format);
    progress.begin("placing cells", atlas.cells.size());
    parallel_for(atlas.cells.size(), [&](std::size_t index) {
        const Placement& place = atlas.layout.cells[index];
        if (place.page == page) {
            stamp(converted(atlas.cells[index].view(), image.format()).view(), place.rect, place.slot, mips.wrap,
                  image);
        }
        progress.advance();
    });
    return image;
}

Texture bake_page(const BakedAtlas& atlas, int page, const Texture* sheet, const BakeSettings& settings,
                  Progress& progress) {
    // The page's own chain supplies what no cell owns: a sheet's margins, and the levels coarser than a slot.
    const MipSettings mips = settings.for_cell(AlphaKind::Opaque);
    const ColourSpace space = shared_colour_space(atlas.cells);
    Texture texture = sheet != nullptr
                          ? make_mips(sheet->levels.front().view(), space, mips, progress)
                          : make_mips(top_level(atlas, page, mips, progress).view(), space, mips, progress);

    std::vector<std::vector<Image>> chains(atlas.cells.size());
    progress.begin("filtering cells", chains.size());
    parallel_for(chains.size(), [&](std::size_t index) {
        if (atlas.layout.cells[index].page == page) {
            Progress part = Progress::part_of(progress);
            chains[index] = filter_levels(atlas.cells[index].view(), texture.colour_space,
                                          sizes_in_levels(atlas.layout.cells[index], texture),
                                          settings.for_cell(atlas.alpha_kinds[index]), part);
        }
        progress.advance();
    });

    parallel_for(texture.levels.size() - 1, [&](std::size_t below_top) {
        const int level = static_cast<int>(below_top) + 1;
        for (std::size_t index = 0; index < chains.size(); ++index) {
            if (below_top < chains[index].size()) {
                const Placement& place = atlas.layout.cells[index];
                stamp(chains[index][below_top].view(), rect_in_level(place.rect, texture.size(), level),
                      rect_in_level(place.slot, texture.size(), level), mips.wrap, texture.levels[level]);
            }
        }
    });
    return texture;
}

}  // namespace

BakeSettings BakeSettings::of(const Settings& settings) {
    return {settings.mips, settings.layout.gutter, settings.sampler.alpha_mode, settings.sampler.alpha_cutoff};
}

MipSettings BakeSettings::for_cell(AlphaKind alpha) const {
    MipSettings own = mips;
    own.format = mips.format.value_or(PixelFormat::Rgba8);
    if (alpha == AlphaKind::Opaque) {
        own.alpha_coverage.reset();
    } else if (!own.alpha_coverage && alpha_mode_for(alpha, alpha_mode, mips) == AlphaMode::Cutout) {
        own.alpha_coverage = alpha_cutoff;
    }
    return own;
}

BakedAtlas bake(std::vector<CellImage> cells, const Texture* sheet, const BakeSettings& settings, Progress& progress) {
    BakedAtlas atlas{.cells = std::move(cells)};
    atlas.layout = lay_out(atlas.cells, sheet, settings);
    atlas.alpha_kinds.resize(atlas.cells.size());
    parallel_for(atlas.cells.size(),
                 [&](std::size_t index) { atlas.alpha_kinds[index] = alpha_kind(atlas.cells[index].view()); });
    for (int page = 0; page < std::ssize(atlas.layout.pages); ++page) {
        atlas.pages.push_back(std::make_shared<const Texture>(bake_page(atlas, page, sheet, settings, progress)));
    }
    return atlas;
}

}  // namespace mipwright
