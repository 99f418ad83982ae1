#pragma once

#include "atlas/bake.h"
#include "blocks/joins.h"
#include "blocks/orientation.h"
#include "sampling/sampler.h"

namespace mipwright {

// From the top left.
struct UvRect {
    double u_min = 0;
    double v_min = 0;
    double u_max = 0;
    double v_max = 0;

    [[nodiscard]] UvRect from(UvOrigin origin) const {
        return origin == UvOrigin::TopLeft ? *this : UvRect{u_min, 1 - v_max, u_max, 1 - v_min};
    }
};

struct TablePage : BakedPage {
    int safe_levels = 0;
};

struct TableFrame {
    int cell = 0;  // An index into the table's cells.
    int milliseconds = 0;
};

struct TableCell {
    CellId id{};
    std::string name;
    int page = 0;
    int layer = 0;
    Rect rect;
    UvRect uv;  // After the inset.
    bool missing = false;
    Edges edges;
    std::vector<TableFrame> frames;
};

// A lookup row has this many patches. A shape with more takes several rows.
inline constexpr int patches_per_row = 6;
[[nodiscard]] int lookup_rows_of(const Shape& shape);

// A variant of a state, or a joined tile.
struct TableLook {
    const Variant* variant = nullptr;
    int row = 0;  // Its first, in an export's lookup texture.
};

struct TableState {
    int first_look = 0;
    JoinKey join;
};

struct TableBlock {
    BlockId id = 0;
    std::string name;
    std::string group;
    Shared<Appearance> appearance;
    std::vector<std::pair<CellId, int>> cells;  // In order, each with its index on the block's page.
    std::vector<TableState> states;
    std::vector<TableLook> looks;        // Each state's variants, and then the joined tiles.
    Shared<std::vector<Variant>> tiles;  // A cube of each joined tile.
    std::vector<Direction> join_directions;
    std::map<std::pair<int, int>, int> joined_states;  // Their indices, by family and mask.
    int page = 0;
    AlphaMode alpha_mode = AlphaMode::Opaque;
    bool missing = false;

    [[nodiscard]] const Shape& shape() const { return *appearance->look().shape; }
    [[nodiscard]] int first_row() const { return looks.front().row; }
    [[nodiscard]] int first_tile_look() const { return static_cast<int>(looks.size() - tiles->size()); }
    // Fences join it.
    [[nodiscard]] bool is_solid() const { return alpha_mode == AlphaMode::Opaque && shape().fills_its_place(); }
    [[nodiscard]] int index_of(CellId cell) const;
    // That of a face of the look that stands for the block.
    [[nodiscard]] int cell_for(FaceRole role) const {
        return index_of(appearance->look().faces[shape().face_for(role)].cell);
    }
};

// What an engine needs to draw the blocks. The preview draws from it too.
struct BlockTable {
    Sampler sampler;        // That of our shaders.
    Sampler plain_sampler;  // For a game without them.
    bool array = false;
    bool holds_normals = false;  // In place of colour.
    Wrap wrap = Wrap::Clamp;     // How the pages are to be read.
    std::vector<TablePage> pages;
    std::vector<TableCell> cells;  // They follow the layout's: those in order of ID, then the copies.
    std::size_t distinct_cells = 0;
    std::vector<TableBlock> blocks;  // In order of ID.
    float widest_radius = 0;         // Of any shape.
    Diagnostics warnings;

    [[nodiscard]] std::optional<int> index_of(CellId id) const;
    [[nodiscard]] std::optional<int> index_of(BlockId id) const;
    // The cell that an animated one shows at that time.
    [[nodiscard]] int frame_at(int cell, std::int64_t milliseconds) const;
};

// Touches no texels, so it is quick enough to follow every edit. Where the atlas is older than the project, its first
// cell stands in for those that it lacks.
[[nodiscard]] BlockTable make_block_table(const Project& project, const BakedAtlas& atlas);

}  // namespace mipwright
