#pragma once

#include "panels/frame.h"

namespace mipwright {

// In the order of their commands.
enum class GridTool { Select, Paint, Turn, Erase, Fill, Assign };

// What the pointer is over.
struct Hover {
    std::optional<BlockId> block;
    std::optional<CellId> cell;

    bool operator==(const Hover&) const = default;
};

enum class ContextMenu { Blocks, Group, Cells, Page, Source };

// What the Atlas workspace's panels share.
struct AtlasState {
    GridTool tool = GridTool::Select;
    std::optional<CellId> picked_cell;  // The last one clicked in the page.
    Hover hover;                        // As found in the frame before, which every panel shows.
    Hover next_hover;

    bool shows_ids = false;       // In place of the grid.
    bool has_large_page = false;  // It has changed places with the grid.
    std::optional<ContextMenu> menu_to_open;
    std::string clicked_group;  // For its menu.
    CopiedBlocks copied;
    bool plays = true;
    bool marks_bleeding = false;
    bool wants_close_up = false;     // Of the selected instance.
    bool edits_state_alone = false;  // Otherwise states that only stand otherwise follow a change of face.

    void pick_up(CellId cell) {
        picked_cell = cell;
        tool = has_large_page ? tool : GridTool::Assign;
    }
    // Whether to highlight a block. A hovered cell lights its blocks.
    [[nodiscard]] bool lights(const Block& block) const;
};

// The selected block. If there is none, it says so and returns null.
[[nodiscard]] const Block* block_to_inspect(Frame& frame);

// Selects that state of the selected block. Unless a tool is about to place it, the selected instance shows it too.
void choose_state(Frame& frame, const AtlasState& state, StateNumber number);

// Selects the cell and picks it up. With Ctrl it joins or leaves the selection. `cell` is empty for a click beside
// them.
void click_cell(Frame& frame, AtlasState& state, std::optional<CellId> cell);
void open_cell_menu(Frame& frame, AtlasState& state, std::optional<CellId> cell);
void open_block_menu(Frame& frame, AtlasState& state, BlockId block);

// Lets the user drag `cell` out of the last item.
void offer_cell_drag(Frame& frame, CellId cell);

// The cell that has just been dropped on the last item.
[[nodiscard]] std::optional<CellId> dropped_cell(bool outlined = true);

// What is left empty means all of them.
struct FaceChoice {
    BlockId block = 0;
    std::string face;
    std::optional<int> variant;
    std::optional<StateNumber> state;
};

// Makes the last item take a dropped cell, and a click while the Assign tool is in hand. Shift means every face, and
// a block among several that are selected stands for them all. Returns whether it took one.
bool take_cell(Frame& frame, const AtlasState& state, bool clicked, const FaceChoice& target, bool outlined = true);

// A face's cell, as a small button that selects the face and takes cells.
void face_button(Frame& frame, AtlasState& state, const FaceChoice& target, float side, const std::string& landmark);

}  // namespace mipwright
