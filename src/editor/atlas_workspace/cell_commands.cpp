#include "cell_commands.h"

#include "atlas/arrangement.h"
#include "dialogs/dialogs.h"

#include <fmt/core.h>

#include <algorithm>

namespace mipwright {
namespace {

PinCells toggled_pins(const Frame& frame) {
    const std::set<CellId> cells = frame.selection.cells_in(frame.project);
    const auto is_pinned = [&](CellId cell) { return cell_with(frame.project, cell).pinned; };
    return {cells, !std::ranges::all_of(cells, is_pinned), places_as_shown(frame.project, present_layout(frame))};
}

void repack(Frame& frame, PackOrder order) {
    frame.try_edit([&] { return repacked_cells(frame.project, order); });
}

}  // namespace

Layout present_layout(const Frame& frame) {
    const BakedAtlas* atlas = frame.results.atlas().get();
    return atlas != nullptr && frame.results.atlas_freshness() == Freshness::Current ? atlas->layout
                                                                                     : planned_layout(frame.project);
}

void remove_cells(Frame& frame, const Edit& removal) {
    const Project after = edited(frame.project, removal);
    const bool changes_blocks =
        !std::ranges::equal(*after.blocks, *frame.project.blocks, {}, &Block::appearance, &Block::appearance);
    if (changes_blocks || std::holds_alternative<RemoveSource>(removal)) {
        frame.dialogs.open(edit_dialog(std::string(label_of(removal)),
                                       removal_summary(frame.project, after) + " No file is deleted.", "Remove",
                                       removal));
    } else {
        frame.edit(removal);
    }
}

LayerCells with_layer(const Project& project, CellId cell, const std::vector<BlockId>& blocks, CellId added,
                      bool lies_under) {
    LayerCells edit{blocks, cell, layers_of(project, cell_with(project, cell))};
    edit.layers.insert(lies_under ? edit.layers.begin() : edit.layers.end(), {added});
    return edit;
}

void ask_for_layer(Frame& frame, CellId cell, const std::vector<BlockId>& blocks, bool lies_under) {
    frame.dialogs.open(cell_dialog(
        frame.project, {"Add a layer",
                        fmt::format("Which cell is to lie {} \"{}\"?", lies_under ? "under" : "over",
                                    cell_with(frame.project, cell).name),
                        "Add layer", [=](Frame& later, CellId added) {
                            later.try_edit([&] { return with_layer(later.project, cell, blocks, added, lies_under); });
                        }}));
}

void run_cell_command(Command command, Frame& frame) {
    switch (command) {
    case Command::CutCell:
        frame.dialogs.open(cut_dialog(*frame.selection.cell_in(frame.project)));
        break;
    case Command::LayOver:
        ask_for_layer(frame, frame.selection.cell_in(frame.project)->id, {}, true);
        break;
    case Command::PinCells:
        frame.try_edit([&] { return toggled_pins(frame); });
        break;
    case Command::RepackByName:
        repack(frame, PackOrder::Name);
        break;
    case Command::RepackById:
        repack(frame, PackOrder::Id);
        break;
    case Command::RepackByGroup:
        repack(frame, PackOrder::Group);
        break;
    case Command::RemoveUnusedCells:
        remove_cells(frame, RemoveCells{unused_cells(frame.project)});
        break;
    case Command::RemoveSource:
        remove_cells(frame, RemoveSource{frame.selection.source});
        break;
    default:
        break;
    }
}

}  // namespace mipwright
