#pragma once

#include "project/project.h"

namespace mipwright {

// What showed a cell that is gone shows another. A block that a sync made for that one, and nobody has changed, goes.
struct JoinCells {
    static constexpr std::string_view label = "Replace with a tile";
    CellId gone{};
    CellId heir{};
};

void apply_edit(Project& project, const JoinCells& edit);

// In every face and frame.
void replace_cells(Project& project, const std::map<CellId, CellId>& replacements);

// Replaces each lost cell by the one that shows its picture, or else has its name.
void find_lost_cells(Project& project);

// For each mask, the cell that shows `whole` without its border there. Those that are new are added.
[[nodiscard]] std::vector<CellId> joined_cells(Project& project, CellId whole, const std::vector<int>& masks);
// Gives cells that were made from others the art that those have now.
void follow_made_cells(Project& project);

// A cell that is gone, or was made from another, stays only while a block or an animation shows it.
void drop_unused_gone_cells(Project& project);

// The names of those that have one of `cells` on a face.
[[nodiscard]] std::vector<std::string> blocks_showing(const Project& project, const std::set<CellId>& cells);

}  // namespace mipwright
