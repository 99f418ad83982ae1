#include "project/cell_edits.h"

#include "project/block_edits.h"
#include "project/made_cells.h"
#include "project/removal.h"

#include <algorithm>

#include <fmt/core.h>

namespace mipwright {

void replace_cells(Project& project, const std::map<CellId, CellId>& replacements) {
    if (replacements.empty()) {
        return;
    }
    const auto replace = [&](CellId& cell) {
        return cell = replacements.contains(cell) ? replacements.at(cell) : cell;
    };
    const auto replace_in = [&](Shared<Appearance>& shared) {
        Appearance appearance = *shared;
        appearance.replace_cells([&](CellId cell) { return replace(cell); });
        shared = appearance == *shared ? shared : appearance;
    };
    for (Block& block : project.blocks.own()) {
        replace_in(block.appearance);
        if (block.origin) {
            replace_in(block.origin->appearance);
        }
    }
    for (Cell& cell : project.cells.own()) {
        std::ranges::for_each(cell.frames, replace, &AnimationFrame::cell);
    }
}

void apply_edit(Project& project, const JoinCells& edit) {
    const Cell* gone = project.find_cell(edit.gone);
    const Cell* heir = project.find_cell(edit.heir);
    if (gone == nullptr || heir == nullptr || !gone->art.gone || heir->art.gone) {
        throw InputError("only a tile that is gone can be joined, and only to one that is there");
    }
    const std::vector<Block> before = *project.blocks;
    const std::map<std::string, std::string> new_uids{{gone->uid, heir->uid}};
    replace_ingredients(project.cells.own(), new_uids);
    follow_made_cells(project);
    replace_cells(project, {{edit.gone, edit.heir}});
    for (const Block& twin : before) {
        if (!twin.origin || twin.origin->appearance != twin.appearance || twin.origin->key != twin.name ||
            !twin.appearance->uses(edit.heir)) {
            continue;
        }
        const auto elder = std::ranges::find_if(before, [&](const Block& block) {
            return block.id < twin.id && block.origin && block.appearance->uses(edit.gone) &&
                   block_with(project, block.id).origin->appearance == twin.appearance;
        });
        if (elder != before.end()) {
            change_blocks(project, {elder->id}, [&](Block& block) { block.origin = twin.origin; });
            apply_edit(project, DeleteBlocks{{twin.id}});
            project.sources.at(twin.origin->source).passed_over.erase(twin.origin->key);
            break;
        }
    }
    drop_unused_gone_cells(project);
}

void find_lost_cells(Project& project) {
    if (std::ranges::none_of(*project.cells, &Cell::lost)) {
        return;
    }
    std::map<std::string, CellId> by_picture;
    std::map<std::string, CellId> by_name;
    for (const Cell& cell : *project.cells) {
        if (!cell.art.gone) {
            by_name.emplace(cell.name, cell.id);
            if (cell.fingerprint) {
                by_picture.emplace(cell.picture_mark(), cell.id);
            }
        }
    }
    std::map<CellId, CellId> found;
    for (const Cell& cell : *project.cells) {
        const std::string mark = cell.lost ? cell.uid.substr(cell.name.size() + 1) : "";
        const Cell* namesake = by_name.contains(cell.name) ? project.find_cell(by_name.at(cell.name)) : nullptr;
        if (by_picture.contains(mark) && (namesake == nullptr || namesake->picture_mark() != mark)) {
            found[cell.id] = by_picture.at(mark);
        } else if (cell.lost && namesake != nullptr) {
            found[cell.id] = namesake->id;
        }
    }
    replace_cells(project, found);
}

void apply_edit(Project& project, const PlaceCells& edit) {
    for (Cell& cell : project.cells.own()) {
        if (const auto places = edit.places.find(cell.id); places != edit.places.end()) {
            cell.places = places->second;
        }
    }
    project.packing = edit.packing;
}

void apply_edit(Project& project, const PinCells& edit) {
    apply_edit(project, edit.as_shown);
    for (Cell& cell : project.cells.own()) {
        cell.pinned = edit.cells.contains(cell.id) ? edit.pinned : cell.pinned;
    }
}

void apply_edit(Project& project, const ReplacePicture& edit) {
    require_own_page(project);
    Cell& cell = own_cell(project, edit.cell);
    const Size old_size = project.size_of(cell);
    if (std::exchange(cell.lost, false) && !project.sources.at(cell.source).is_one_image()) {
        cell.art.file = cell.name + ".png";
    }
    if (!cell.original) {
        cell.original = {cell.art, cell.fingerprint};
    }
    cell.art = {.file = edit.file,
                .rect = {0, 0, edit.size.width, edit.size.height},
                .maps = cell.original->art.whole_maps(),
                .is_own = true};
    cell.fingerprint = edit.fingerprint;
    cell.own_frames = true;
    forget_places_if_resized(project, cell, old_size);
    // A strip in place of an animation plays too.
    const bool was_animated = !std::exchange(cell.frames, {}).empty();
    const CutCell frames = CutCell::into_squares(cell);
    if (was_animated && cell.made_from.empty() && frames.columns * edit.size.height == frames.rows * edit.size.width) {
        apply_edit(project, frames);
    }
    follow_made_cells(project);
}

void restore_original(Project& project, CellId id) {
    if (!cell_with(project, id).original) {
        throw InputError(fmt::format("the picture of \"{}\" has not been replaced", cell_with(project, id).name));
    }
    if (cell_with(project, id).art.cut != Cut()) {
        apply_edit(project, CutCell{id});
    }
    Cell& cell = own_cell(project, id);
    const Size old_size = project.size_of(cell);
    cell.swap_with_original();
    cell.original.reset();
    cell.own_frames = false;
    forget_places_if_resized(project, cell, old_size);
    follow_made_cells(project);
}

void require_own_page(const Project& project) {
    if (project.keeps_layout()) {
        throw InputError(project.sources.front().path, "the page is this sheet, texel for texel",
                         "paint the sheet, or make an atlas of it that does not keep its layout");
    }
}

std::vector<std::string> blocks_showing(const Project& project, const std::set<CellId>& cells) {
    std::vector<std::string> names;
    for (const Block& block : *project.blocks) {
        if (std::ranges::any_of(block.appearance->cells(), [&](CellId cell) { return cells.contains(cell); })) {
            names.push_back('"' + block.name + '"');
        }
    }
    return names;
}

}  // namespace mipwright
