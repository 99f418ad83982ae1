#include "project/removal.h"

#include "base/some_of.h"
#include "base/text.h"
#include "project/block_edits.h"
#include "project/made_cells.h"

#include <fmt/core.h>

#include <algorithm>

namespace mipwright {
namespace {

// The `uid`s of what a derived cell is made of.
std::vector<std::string_view> ingredients_of(const Cell& cell) {
    std::vector<std::string_view> uids;
    if (cell.is_derived()) {
        uids.emplace_back(cell.made_from);
        for (const Overlay& overlay : cell.art.overlays) {
            if (!overlay.cell.empty()) {
                uids.emplace_back(overlay.cell);
            }
        }
    }
    return uids;
}

// Those of the blocks and of `waiting`, and all that they need.
std::set<CellId> needed_cells(const Project& project, std::vector<CellId> waiting) {
    std::map<std::string_view, CellId> by_uid;
    if (std::ranges::any_of(*project.cells, &Cell::is_derived)) {
        for (const Cell& cell : *project.cells) {
            by_uid[cell.uid] = cell.id;
        }
    }
    for (const Block& block : *project.blocks) {
        std::ranges::copy(block.appearance->cells(), std::back_inserter(waiting));
    }
    std::set<CellId> needed;
    while (!waiting.empty()) {
        const Cell& next = cell_with(project, waiting.back());
        waiting.pop_back();
        if (needed.insert(next.id).second) {
            std::ranges::transform(next.frames, std::back_inserter(waiting), &AnimationFrame::cell);
            for (const std::string_view uid : ingredients_of(next)) {
                waiting.push_back(by_uid.contains(uid) ? by_uid.at(uid) : next.id);
            }
        }
    }
    return needed;
}

std::set<CellId> all_but(const Project& project, const std::set<CellId>& cells) {
    std::set<CellId> others;
    for (const Cell& cell : *project.cells) {
        if (!cells.contains(cell.id)) {
            others.insert(others.end(), cell.id);
        }
    }
    return others;
}

// The block's cell, or the layer of one, that stands in for each that goes. Empty if none is left.
std::map<CellId, CellId> stand_ins(const Project& project, const Block& block, const std::set<CellId>& gone) {
    std::map<CellId, CellId> heirs;
    const std::vector<CellId> cells = block.appearance->cells();
    for (const CellId cell : cells) {
        heirs[cell] = cell;
        if (gone.contains(cell)) {
            const std::vector<Layer> layers = layers_of(project, cell_with(project, cell));
            const auto left = std::ranges::find_if(layers, [&](const Layer& one) { return !gone.contains(one.cell); });
            heirs[cell] = left != layers.end() ? left->cell : cell;
        }
    }
    const auto survivor = std::ranges::find_if(cells, [&](CellId cell) { return !gone.contains(heirs[cell]); });
    if (survivor == cells.end()) {
        return {};
    }
    for (const CellId cell : cells) {
        heirs[cell] = gone.contains(heirs[cell]) ? heirs[*survivor] : heirs[cell];
    }
    return heirs;
}

// A stack that loses some of its layers keeps the others.
void restack_without(Project& project, const std::set<CellId>& cells) {
    std::set<CellId> shown;
    for (const Block& block : *project.blocks) {
        std::ranges::copy(block.appearance->cells(), std::inserter(shown, shown.end()));
    }
    for (const CellId id : shown) {
        const Cell& cell = cell_with(project, id);
        std::vector<Layer> layers =
            cell.is_derived() && cell.art.joined == 0 ? layers_of(project, cell) : std::vector<Layer>();
        if (std::erase_if(layers, [&](const Layer& layer) { return cells.contains(layer.cell); }) > 0 &&
            layers.size() > 1) {
            apply_edit(project, LayerCells{{}, id, layers});
        }
    }
}

// The source knows only the first piece of a cut, so when that goes another takes its part. Returns the first pieces
// that have an heir.
std::set<CellId> hand_on_cuts(Project& project, const std::set<CellId>& gone) {
    std::set<CellId> replaced;
    std::vector<Cell>& cells = project.cells.own();
    for (const Cell& first : cells) {
        if (!gone.contains(first.id) || !first.made_from.empty() || first.art.cut == Cut() || first.original) {
            continue;
        }
        const Cell* heir = nullptr;
        for (Cell& piece : cells) {
            if (piece.made_from == first.uid && !gone.contains(piece.id) && !piece.is_derived()) {
                piece.made_from = heir != nullptr ? heir->uid : "";
                piece.key = heir != nullptr ? "" : first.source_key();
                heir = heir != nullptr ? heir : &piece;
                replaced.insert(first.id);
            }
        }
    }
    return replaced;
}

void take_off_blocks(Project& project, const std::set<CellId>& gone) {
    const auto is_gone = [&](CellId cell) { return gone.contains(cell); };
    DeleteBlocks bare;
    for (Block& block : project.blocks.own()) {
        if (std::ranges::none_of(block.appearance->cells(), is_gone)) {
            continue;
        }
        if (std::ranges::any_of(block.appearance->joined_tiles, is_gone)) {
            block.appearance.own().joined_tiles.clear();
        }
        if (const std::map<CellId, CellId> heirs = stand_ins(project, block, gone); heirs.empty()) {
            bare.blocks.push_back(block.id);
        } else {
            block.appearance.own().replace_cells([&](CellId cell) { return heirs.at(cell); });
        }
    }
    apply_edit(project, bare);
}

}  // namespace

std::set<CellId> cells_in_use(const Project& project) {
    return needed_cells(project, {});
}

std::set<CellId> unused_cells(const Project& project) {
    return all_but(project, cells_in_use(project));
}

std::vector<bool> sources_in_use(const Project& project) {
    std::vector<bool> used(project.sources.size(), project.blocks->empty());
    for (const CellId id : cells_in_use(project)) {
        if (const Cell& cell = cell_with(project, id); !cell.art.is_own || !cell.art.maps.empty()) {
            used.at(cell.source) = true;
        }
    }
    return used;
}

std::set<CellId> with_derived_cells(const Project& project, std::set<CellId> cells) {
    std::set<std::string_view> uids;
    for (const CellId cell : cells) {
        uids.insert(cell_with(project, cell).uid);
    }
    for (std::size_t known = 0; std::exchange(known, cells.size()) != cells.size();) {
        for (const Cell& cell : *project.cells) {
            if (std::ranges::any_of(ingredients_of(cell), [&](std::string_view uid) { return uids.contains(uid); })) {
                cells.insert(cell.id);
                uids.insert(cell.uid);
            }
        }
    }
    return cells;
}

void erase_cells(Project& project, const std::set<CellId>& cells) {
    if (cells.empty()) {
        return;
    }
    const auto is_gone = [&](CellId cell) { return cells.contains(cell); };
    std::vector<Cell>& all = project.cells.own();
    std::erase_if(all, [&](const Cell& cell) { return is_gone(cell.id); });
    for (Cell& cell : all) {
        if (std::erase_if(cell.frames, [&](const AnimationFrame& frame) { return is_gone(frame.cell); }) > 0) {
            cell.frames.resize(cell.frames.size() > 1 ? cell.frames.size() : 0);
            cell.own_frames = true;
        }
    }
    // A later cell may get the same number.
    const auto remembers = [&](const Block& block) {
        return block.origin && std::ranges::any_of(block.origin->appearance->cells(), is_gone);
    };
    if (std::ranges::any_of(*project.blocks, remembers)) {
        for (Block& block : project.blocks.own()) {
            if (remembers(block)) {
                block.origin->appearance.own().replace_cells(
                    [&](CellId cell) { return is_gone(cell) ? no_cell : cell; });
            }
        }
    }
}

void drop_unused_gone_cells(Project& project) {
    std::vector<CellId> lasting;
    for (const Cell& cell : *project.cells) {
        if (!cell.art.gone && !cell.is_derived()) {
            lasting.push_back(cell.id);
        }
    }
    if (lasting.size() < project.cells->size()) {
        erase_cells(project, all_but(project, needed_cells(project, lasting)));
    }
}

void apply_edit(Project& project, const RemoveCells& edit) {
    restack_without(project, edit.cells);
    std::set<CellId> gone = with_derived_cells(project, edit.cells);
    take_off_blocks(project, gone);
    // A strip's other frames go with its first.
    const std::set<CellId> used = cells_in_use(project);
    for (const CellId id : edit.cells) {
        const Cell& cell = cell_with(project, id);
        for (const AnimationFrame& frame : cell.frames) {
            if (!used.contains(frame.cell) && !cell.art.file.empty() &&
                cell_with(project, frame.cell).art.file == cell.art.file) {
                gone.insert(frame.cell);
            }
        }
    }
    gone = with_derived_cells(project, gone);
    const std::set<CellId> inherited = hand_on_cuts(project, gone);
    for (const CellId id : gone) {
        if (const Cell& cell = cell_with(project, id);
            cell.made_from.empty() && !cell.lost && !inherited.contains(id)) {
            project.sources.at(cell.source).removed_cells.insert(cell.source_key());
        }
    }
    erase_cells(project, gone);
}

void apply_edit(Project& project, const RemoveSource& edit) {
    if (edit.source < 0 || edit.source >= std::ssize(project.sources)) {
        throw InputError("that source is not in the project");
    }
    RemoveCells own;
    for (const Cell& cell : *project.cells) {
        if (cell.source == edit.source) {
            own.cells.insert(cell.id);
        }
    }
    apply_edit(project, own);
    project.sources.erase(project.sources.begin() + edit.source);
    for (Cell& cell : project.cells.own()) {
        cell.source -= cell.source > edit.source ? 1 : 0;
    }
    for (Block& block : project.blocks.own()) {
        if (block.origin && block.origin->source == edit.source) {
            block.origin.reset();
        } else if (block.origin && block.origin->source > edit.source) {
            --block.origin->source;
        }
    }
}

std::size_t cells_removed(const Project& before, const Project& after) {
    return std::ranges::count_if(*before.cells, [&](const Cell& cell) { return after.find_cell(cell.id) == nullptr; });
}

std::string removal_summary(const Project& before, const Project& after) {
    std::vector<std::string> deleted;
    std::vector<std::string> changed;
    for (const Block& block : *before.blocks) {
        if (const Block* now = after.find_block(block.id); now == nullptr || now->appearance != block.appearance) {
            (now == nullptr ? deleted : changed).push_back('"' + block.name + '"');
        }
    }
    std::string words = fmt::format("This removes {}", counted(cells_removed(before, after), "cell"));
    if (!deleted.empty()) {
        words += fmt::format(", and deletes {}: {}", counted(deleted.size(), "block"), some_of(deleted));
    }
    if (!changed.empty()) {
        words += fmt::format(". Other cells take their place in {}", some_of(changed));
    }
    return words + '.';
}

}  // namespace mipwright
