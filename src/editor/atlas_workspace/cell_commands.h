#pragma once

#include "atlas_workspace/atlas_state.h"

namespace mipwright {

// Ignores the commands that are not about cells or sources.
void run_cell_command(Command command, Frame& frame);

// Asks first if a block would change.
void remove_cells(Frame& frame, const Edit& removal);

// Asks which cell is to lie under `cell`, or over it, on those blocks or else on all.
void ask_for_layer(Frame& frame, CellId cell, const std::vector<BlockId>& blocks, bool lies_under);
[[nodiscard]] LayerCells with_layer(const Project& project, CellId cell, const std::vector<BlockId>& blocks,
                                    CellId added, bool lies_under);

// The project's as it is now, even while a bake is under way.
[[nodiscard]] Layout present_layout(const Frame& frame);

}  // namespace mipwright
