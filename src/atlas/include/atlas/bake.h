#pragma once

#include "atlas/layout.h"
#include "base/progress.h"
#include "image/patched_texture.h"
#include "image/statistics.h"
#include "mips/roles.h"

#include <map>
#include <memory>
#include <vector>

namespace mipwright {

// A whole tile, or a part of a sheet.
struct CellImage {
    std::shared_ptr<const Texture> image;
    Rect rect;

    [[nodiscard]] static CellImage of(Texture whole);
    [[nodiscard]] ImageView view() const { return image->top().view().region(rect); }
    [[nodiscard]] Texture texture() const;
    // True only for the same image in memory.
    bool operator==(const CellImage&) const = default;
};

// What a cell's files hold.
struct CellTexels {
    CellImage colour;
    std::map<MapRole, CellImage> maps;  // These may have other sizes.
    AlphaKind alpha = AlphaKind::Opaque;
    Edges edges;
    Role role = Role::Colour;
    bool missing = false;  // The colour is a placeholder.

    bool operator==(const CellTexels&) const = default;
};

struct BakedCell : CellTexels {
    CellId id{};
    std::optional<Filtering> filtering;
    std::optional<AlphaMode> alpha_mode;  // What blocks that use it ask for.

    bool operator==(const BakedCell&) const = default;
};

// All of a project's settings that reach the pages' texels.
struct BakeSettings {
    MipSettings mips;
    LayoutSettings layout;
    std::optional<AlphaMode> alpha_mode;
    double alpha_cutoff = 0.5;
    bool is_dithered = false;  // Our filter draws the cut-outs.

    [[nodiscard]] static BakeSettings of(const Settings& settings);
    // The settings that one cell is filtered with.
    [[nodiscard]] MipSettings for_cell(const CellTexels& cell, const std::optional<Filtering>& filtering = {},
                                       std::optional<AlphaMode> own_mode = {}) const;
    // Only emission is colour. Normals are renormalised, and the rest is linear data.
    [[nodiscard]] MipSettings for_map(MapRole role) const;
    bool operator==(const BakeSettings&) const = default;
};

// The colour of a page, or one of its maps.
struct Plane {
    PatchedTexture stored;  // What the preview draws and the export writes.
    PatchedTexture plain;   // Before compression. For an array, its contact sheet.
    ColourSpace picture_space = ColourSpace::Srgb;

    // What shows all its cells at once.
    [[nodiscard]] const PatchedTexture& flat() const { return stored.base()->array ? plain : stored; }
    // Level 0 of `plain`, as a PNG can hold it.
    [[nodiscard]] Image picture() const;
};

struct BakedPage {
    Plane colour;
    std::map<MapRole, Plane> maps;  // Every page has each role that any cell has.

    [[nodiscard]] std::size_t byte_size() const;
};

struct BakedAtlas {
    BakeSettings settings;  // With what the role implies.
    RoleChoice role;
    ColourSpace colour_space = ColourSpace::Srgb;  // What the cells are taken to hold.
    Layout layout;
    std::vector<BakedPage> pages;
    std::vector<BakedCell> cells;  // They follow the project's.
    // What the layout was made for.
    Shared<std::vector<Cell>> project_cells;
    Shared<std::vector<Block>> project_blocks;

    // The settings that give a cell's texels the page's format and colour.
    [[nodiscard]] MipSettings mips_for(const BakedCell& cell) const;
};

// For the cells of blocks that have an alpha mode of their own. Where they differ, the alpha test wins.
[[nodiscard]] std::map<CellId, AlphaMode> cell_alpha_modes(const Project& project);

// Changes only the size. The bake does the rest, once.
[[nodiscard]] CellImage scaled_cell(const CellTexels& cell, Size size, const BakeSettings& settings,
                                    Progress& progress);

struct BakeInput {
    std::vector<CellTexels> cells;              // They follow the project's.
    std::shared_ptr<const Texture> kept_sheet;  // Where the layout is kept, it becomes level 0, texel for texel.
    const BakedAtlas* earlier = nullptr;        // Its pages are patched, where little has changed.
};

// Filters each cell alone, places it, and fills its gutter, in every level.
[[nodiscard]] BakedAtlas bake(const Project& project, BakeInput input, Progress& progress);

}  // namespace mipwright
