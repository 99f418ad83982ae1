#include "project/cell_edits.h"

#include "project/block_edits.h"

#include <algorithm>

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
    const std::pair uids(gone->uid, heir->uid);
    for (Cell& cell : project.cells.own()) {
        cell.made_from = cell.made_from == uids.first ? uids.second : cell.made_from;
    }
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
            project.blocks.own()[&block_with(project, elder->id) - project.blocks->data()].origin = twin.origin;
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

std::vector<CellId> joined_cells(Project& project, CellId whole, const std::vector<int>& masks) {
    const auto original = std::ranges::find(*project.cells, project.find_cell(whole)->made_from, &Cell::uid);
    const Cell parent =
        original != project.cells->end() && !original->uid.empty() ? *original : *project.find_cell(whole);
    std::vector<Cell>& cells = project.cells.own();
    std::set<std::string> names;
    std::set<std::string> uids;
    std::map<int, CellId> made{{0, parent.id}};
    for (const Cell& cell : cells) {
        names.insert(cell.name);
        uids.insert(cell.uid);
        if (cell.made_from == parent.uid) {
            made.emplace(cell.art.joined, cell.id);
        }
    }
    std::vector<CellId> ids;
    for (const int mask : masks) {
        const auto [known, is_new] = made.try_emplace(mask, CellId{static_cast<int>(cells.back().id) + 1});
        if (is_new) {
            Cell& cell = cells.emplace_back(Cell{.id = known->second,
                                                 .name = unique_name(parent.name + '@' + std::to_string(mask), names),
                                                 .source = parent.source,
                                                 .art = parent.art,
                                                 .fingerprint = parent.fingerprint,
                                                 .made_from = parent.uid});
            cell.art.joined = mask;
            cell.uid = new_uid(cell.name, cell.picture_mark(), uids);
        }
        ids.push_back(known->second);
    }
    require_room_for_cells(cells.size());
    return ids;
}

void follow_made_cells(Project& project) {
    if (std::ranges::all_of(*project.cells, &std::string::empty, &Cell::made_from)) {
        return;
    }
    std::vector<Cell>& cells = project.cells.own();
    std::map<std::string_view, const Cell*> by_uid;
    for (const Cell& cell : cells) {
        by_uid[cell.uid] = &cell;
    }
    for (Cell& cell : cells) {
        if (const auto parent = cell.made_from.empty() ? by_uid.end() : by_uid.find(cell.made_from);
            parent != by_uid.end()) {
            const CellArt old = std::exchange(cell.art, parent->second->art);
            cell.art.joined = old.joined;
            cell.source = parent->second->source;
            cell.fingerprint = parent->second->fingerprint;
            cell.places.resize(old.rect.size() == cell.art.rect.size() ? cell.places.size() : 0);
        }
    }
}

void drop_unused_gone_cells(Project& project) {
    std::set<CellId> needed;
    const auto need = [&](const Cell& cell) {
        std::vector<const Cell*> waiting{&cell};
        while (!waiting.empty()) {
            const Cell& next = *waiting.back();
            waiting.pop_back();
            if (needed.insert(next.id).second) {
                std::ranges::transform(next.frames, std::back_inserter(waiting),
                                       [&](const AnimationFrame& frame) { return project.find_cell(frame.cell); });
            }
        }
    };
    for (const Cell& cell : *project.cells) {
        if (!cell.art.gone && cell.made_from.empty()) {
            need(cell);
        }
    }
    for (const Block& block : *project.blocks) {
        for (const CellId cell : block.appearance->cells()) {
            need(*project.find_cell(cell));
        }
    }
    if (needed.size() < project.cells->size()) {
        std::erase_if(project.cells.own(), [&](const Cell& cell) { return !needed.contains(cell.id); });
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
