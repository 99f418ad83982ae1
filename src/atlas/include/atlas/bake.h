#pragma once

#include "atlas/layout.h"
#include "base/progress.h"
#include "image/statistics.h"
#include "project/project.h"

#include <memory>
#include <vector>

namespace mipwright {

// A cell's texels: a whole tile, or a part of a sheet.
struct CellImage {
    std::shared_ptr<const Texture> image;
    Rect rect;
    bool missing = false;  // The image is a placeholder.
    std::optional<Filtering> filtering;

    [[nodiscard]] ImageView view() const { return image->top().view().region(rect); }
    [[nodiscard]] Texture texture() const;
};

// All of a project's settings that reach the pages' texels. Blocks and instances play no part.
struct BakeSettings {
    MipSettings mips;
    std::optional<int> gutter;
    std::optional<AlphaMode> alpha_mode;
    double alpha_cutoff = 0.5;

    [[nodiscard]] static BakeSettings of(const Settings& settings);

    // The settings that one cell is filtered with. A cell drawn with an alpha test keeps its coverage.
    [[nodiscard]] MipSettings for_cell(AlphaKind alpha, const std::optional<Filtering>& filtering = {}) const;

    bool operator==(const BakeSettings&) const = default;
};

// The texels that the preview draws and the export writes. The lists of cells follow the project's.
struct BakedAtlas {
    BakeSettings settings;
    ColourSpace colour_space = ColourSpace::Srgb;  // What the cells are taken to hold.
    Layout layout;
    std::vector<std::shared_ptr<const Texture>> pages;
    std::vector<Texture> plain_pages;  // Before compression.
    std::vector<Image> pictures;       // Level 0 of those, as a PNG can hold it.
    std::vector<CellImage> cells;
    std::vector<AlphaKind> alpha_kinds;

    // The settings that give a cell's texels the page's format and colour.
    [[nodiscard]] MipSettings mips_for(const Texture& source, AlphaKind alpha,
                                       const std::optional<Filtering>& filtering = {}) const;
    [[nodiscard]] MipSettings mips_for(std::size_t cell) const {
        return mips_for(*cells[cell].image, alpha_kinds[cell], cells[cell].filtering);
    }
};

// Filters each cell alone, places it, and fills its gutter, in every level.
// `sheet` is given when the layout is kept: it becomes level 0, texel for texel.
[[nodiscard]] BakedAtlas bake(std::vector<CellImage> cells, const Texture* sheet, const BakeSettings& settings,
                              Progress& progress);

}  // namespace mipwright
