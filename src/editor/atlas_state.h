#pragma once

#include "frame.h"

namespace mipwright {

// In the order of their commands.
enum class GridTool { Select, Paint, Turn, Erase, Fill, Assign };

// What the pointer is over.
struct Hover {
    std::optional<BlockId> block;
    std::optional<CellId> cell;

    bool operator==(const Hover&) const = default;
};

// What the Atlas workspace's panels share.
struct AtlasState {
    GridTool tool = GridTool::Select;
    std::optional<CellId> picked_cell;  // The last one clicked in the page.
    Hover hover;                        // As found in the frame before, which every panel shows.
    Hover next_hover;

    // Whether to highlight a block or a cell. A hovered block lights its cells, and a hovered cell its blocks.
    [[nodiscard]] bool lights(const Block& block) const;
    [[nodiscard]] bool lights(CellId cell, const Project& project) const;
};

// Lets the user drag `cell` out of the last item.
void offer_cell_drag(Frame& frame, CellId cell);

// Makes the last item take a dropped cell, and a click while the Assign tool is in hand.
// An empty `face`, or Shift, means every face. Returns whether it took one.
bool take_cell(Frame& frame, const AtlasState& state, bool clicked, BlockId block, std::optional<int> face,
               bool outlined = true);

// A face's cell, as a small button that selects the face and takes cells.
void face_button(Frame& frame, AtlasState& state, const Block& block, int face, float side,
                 const std::string& landmark);

}  // namespace mipwright
