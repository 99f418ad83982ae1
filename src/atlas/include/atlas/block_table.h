#pragma once

#include "atlas/bake.h"
#include "project/sampler.h"

#include <optional>
#include <string>
#include <vector>

namespace mipwright {

// From the top left.
struct UvRect {
    double u_min = 0;
    double v_min = 0;
    double u_max = 0;
    double v_max = 0;
};

struct TablePage {
    std::shared_ptr<const Texture> texture;
    int safe_levels = 0;
    Image picture;
};

struct TableCell {
    CellId id{};
    std::string name;
    int page = 0;
    Rect rect;
    UvRect uv;  // After the inset.
    bool missing = false;
};

struct TableBlock {
    BlockId id = 0;
    std::string name;
    const Shape* shape = nullptr;
    std::vector<int> faces;  // Indices into the table's cells, in the order of the shape's faces.
    int page = 0;
    AlphaMode alpha_mode = AlphaMode::Opaque;
    bool missing = false;
};

// What an engine needs to draw the blocks. The preview draws from it too. Both lists are in order of ID.
struct BlockTable {
    Sampler sampler;
    std::vector<TablePage> pages;
    std::vector<TableCell> cells;
    std::vector<TableBlock> blocks;
    Warnings warnings;

    [[nodiscard]] std::optional<int> index_of(CellId id) const;
    [[nodiscard]] std::optional<int> index_of(BlockId id) const;
};

// Touches no texels, so it is quick enough to follow every edit. `atlas` is baked from the project's cells.
[[nodiscard]] BlockTable make_block_table(const Project& project, const BakedAtlas& atlas);

}  // namespace mipwright
