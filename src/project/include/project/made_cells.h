#pragma once

#include "project/project.h"

// Cells that no source lists: they are made from another, and follow when it is repainted.
namespace mipwright {

struct Layer {
    CellId cell{};
    Tint tint = no_tint;

    bool operator==(const Layer&) const = default;
};

inline constexpr std::size_t most_layers = 8;

// The faces that show `cell` show a stack of cells instead.
struct LayerCells {
    static constexpr std::string_view label = "Change layers";
    std::vector<BlockId> blocks;  // Empty: every block.
    CellId cell{};
    std::vector<Layer> layers;  // From the bottom.
};

// The cell becomes the first piece, and the others are added. One piece makes it whole again.
struct CutCell {
    static constexpr std::string_view label = "Cut cell";
    CellId cell{};
    int columns = 1;
    int rows = 1;
    bool animates = false;  // The pieces are its frames.

    // The frames of a strip, down or across.
    [[nodiscard]] static CutCell into_squares(const Cell& cell);
};

// These throw InputError for an edit that is refused.
void apply_edit(Project& project, const LayerCells& edit);
void apply_edit(Project& project, const CutCell& edit);

// From the bottom. A plain cell is its own only layer.
[[nodiscard]] std::vector<Layer> layers_of(const Project& project, const Cell& cell);

// The cell that shows those layers, which is added if it is new. Throws InputError for none, or too many.
[[nodiscard]] CellId stacked_cell(Project& project, const std::vector<Layer>& layers);

// For each mask, the cell that shows `whole` without its border there. Those that are new are added.
[[nodiscard]] std::vector<CellId> joined_cells(Project& project, CellId whole, const std::vector<int>& masks);

// What was made from a cell with an old `uid`, or has it as a layer, names the new one.
void replace_ingredients(std::vector<Cell>& cells, const std::map<std::string, std::string>& new_uids);

// Gives cells that were made from others the art that those have now, and stacks the frames of their layers.
void follow_made_cells(Project& project);

}  // namespace mipwright
