#include "project/made_cells.h"

#include "blocks/joined_tiles.h"
#include "project/block_edits.h"
#include "project/cell_edits.h"
#include "project/removal.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

namespace mipwright {
namespace {

const Cell* find_by_uid(const Project& project, const std::string& uid) {
    const auto cell = std::ranges::find(*project.cells, uid, &Cell::uid);
    return uid.empty() || cell == project.cells->end() ? nullptr : &*cell;
}

// The cell that a joined tile was made from. Any other is itself.
const Cell& with_all_borders(const Project& project, CellId id) {
    const Cell& cell = cell_with(project, id);
    const Cell* whole = cell.art.joined != 0 ? find_by_uid(project, cell.made_from) : nullptr;
    return whole != nullptr ? *whole : cell;
}

// The parent's art, with what the made cell does to it.
CellArt art_after(CellArt parent, const CellArt& made) {
    if (made.joined != 0) {
        parent.joined = made.joined;
    } else if (made.is_layered()) {
        parent.tint = made.tint;
        std::ranges::copy_if(made.overlays, std::back_inserter(parent.overlays),
                             [](const Overlay& overlay) { return !overlay.cell.empty(); });
    } else {
        parent.cut = made.cut;
    }
    return parent;
}

// No stack lies within a stack, so none can come to hold itself.
std::vector<Layer> flattened(const Project& project, const std::vector<Layer>& layers) {
    std::vector<Layer> flat;
    for (const Layer& layer : layers) {
        for (const Layer& inner : layers_of(project, cell_with(project, layer.cell))) {
            flat.push_back({inner.cell, layer.tint != no_tint ? layer.tint : inner.tint});
        }
    }
    return flat;
}

// A piece keeps to the picture that was cut, whatever has become of the first piece's. Null if that is no more.
const CellArt* art_followed_by(const CellArt& made, const Cell& parent) {
    const auto is_cut_alike = [&](const CellArt& art) {
        return art.cut.columns == made.cut.columns && art.cut.rows == made.cut.rows;
    };
    if (made.joined != 0 || made.is_layered() || is_cut_alike(parent.art)) {
        return &parent.art;
    }
    return is_cut_alike(parent.original_art()) ? &parent.original_art() : nullptr;
}

class CellMaker {
public:
    explicit CellMaker(Project& project) : project_(project), cells_(project.cells.own()) {
        for (std::size_t index = 0; index < cells_.size(); ++index) {
            names_.insert(cells_[index].name);
            uids_.insert(cells_[index].uid);
            if (!cells_[index].made_from.empty()) {
                made_.emplace(std::pair(cells_[index].made_from, cells_[index].picture_mark()), index);
            }
        }
    }

    // The one that there is already, or else a new one.
    CellId made_from(CellId id, const std::string& ending, const CellArt& change) {
        const Cell& parent = cell_with(project_, id);
        Cell cell{.id = CellId{static_cast<int>(cells_.back().id) + 1},
                  .name = parent.name + ending,
                  .source = parent.source,
                  .art = art_after(parent.art, change),
                  .fingerprint = parent.fingerprint,
                  .made_from = parent.uid};
        const std::pair key(parent.uid, cell.picture_mark());
        for (auto [twin, end] = made_.equal_range(key); twin != end; ++twin) {
            if (cells_[twin->second].art == cell.art) {
                return cells_[twin->second].id;
            }
        }
        require_room_for_cells(cells_.size() + 1);
        cell.name = unique_name(cell.name, names_);
        cell.uid = new_uid(cell.name, key.second, uids_);
        made_.emplace(key, cells_.size());
        return cells_.emplace_back(std::move(cell)).id;
    }

    CellId stack_of(const std::vector<Layer>& layers) {
        CellArt change{.tint = layers.front().tint};
        std::string ending;
        for (const Layer& layer : std::span(layers).subspan(1)) {
            const Cell& cell = cell_with(project_, layer.cell);
            ending += '+' + cell.name;
            change.overlays.push_back({.tint = layer.tint, .cell = cell.uid});
        }
        return change.is_layered() ? made_from(layers.front().cell, ending.empty() ? "+tint" : ending, change)
                                   : layers.front().cell;
    }

    // It moves with the lowest layer that does.
    void animate(CellId stack) {
        std::vector<Layer> layers = layers_of(project_, cell_with(project_, stack));
        const auto moving = std::ranges::find_if(
            layers, [&](const Layer& layer) { return !cell_with(project_, layer.cell).frames.empty(); });
        std::vector<AnimationFrame> frames =
            moving != layers.end() ? cell_with(project_, moving->cell).frames : std::vector<AnimationFrame>();
        for (AnimationFrame& frame : frames) {
            moving->cell = frame.cell;
            frame.cell = stack_of(flattened(project_, layers));
        }
        cells_[&cell_with(project_, stack) - cells_.data()].frames = std::move(frames);
    }

private:
    const Project& project_;
    std::vector<Cell>& cells_;
    std::set<std::string> names_;
    std::set<std::string> uids_;
    std::multimap<std::pair<std::string, std::string>, std::size_t> made_;  // By parent and picture.
};

// Only those on faces: the others are themselves frames.
void follow_layers_frames(Project& project) {
    std::set<CellId> stacks;
    for (const Block& block : *project.blocks) {
        for (const CellId id : block.appearance->cells()) {
            if (const Cell& cell = cell_with(project, id);
                cell.is_derived() && cell.art.joined == 0 && !cell.own_frames) {
                stacks.insert(id);
            }
        }
    }
    if (!stacks.empty()) {
        CellMaker maker(project);
        for (const CellId stack : stacks) {
            maker.animate(stack);
        }
    }
}

void require_cuttable(const Cell& cell, const CutCell& edit) {
    const Topic topic{Topic::Kind::Cell, cell.name};
    if (!cell.made_from.empty() || cell.art.gone) {
        throw InputError({},
                         fmt::format("\"{}\" is {}, so it cannot be cut", cell.name,
                                     cell.art.gone ? "missing" : "made from another cell"),
                         {}, topic);
    }
    if (!cell.frames.empty() && cell.art.cut == Cut()) {
        throw InputError({}, fmt::format("\"{}\" is an animation already", cell.name),
                         "change its frames in the Cell tab", topic);
    }
    if (std::min(edit.columns, edit.rows) < 1 || edit.columns > Cut::most_pieces / edit.rows) {
        throw InputError(fmt::format("a cell is cut into 1 to {} pieces", Cut::most_pieces));
    }
    if (cell.art.rect.width % edit.columns != 0 || cell.art.rect.height % edit.rows != 0) {
        throw InputError({},
                         fmt::format("\"{}\" is {}, which does not divide into {} by {}", cell.name,
                                     to_string(cell.art.rect.size()), edit.columns, edit.rows),
                         "choose other numbers of columns and rows", topic);
    }
}

}  // namespace

std::vector<Layer> layers_of(const Project& project, const Cell& cell) {
    const Cell& stack = with_all_borders(project, cell.id);
    const Cell* bottom = stack.art.is_layered() ? find_by_uid(project, stack.made_from) : nullptr;
    if (bottom == nullptr) {
        return {{stack.id}};
    }
    std::vector<Layer> layers{{bottom->id, stack.art.tint}};
    for (const Overlay& overlay : stack.art.overlays) {
        if (const Cell* layer = find_by_uid(project, overlay.cell)) {
            layers.push_back({layer->id, overlay.shown_tint()});
        }
    }
    return layers;
}

CellId stacked_cell(Project& project, const std::vector<Layer>& layers) {
    const std::vector<Layer> flat = flattened(project, layers);
    if (flat.empty() || flat.size() > most_layers) {
        throw InputError(fmt::format("a cell has from 1 to {} layers", most_layers));
    }
    CellMaker maker(project);
    const CellId stack = maker.stack_of(flat);
    if (stack != flat.front().cell && !cell_with(project, stack).own_frames) {
        maker.animate(stack);
    }
    return stack;
}

void apply_edit(Project& project, const LayerCells& edit) {
    require_own_page(project);
    std::vector<BlockId> blocks;
    for (const Block& block : *project.blocks) {
        if (block.appearance->uses(edit.cell) &&
            (edit.blocks.empty() || std::ranges::count(edit.blocks, block.id) > 0)) {
            blocks.push_back(block.id);
        }
    }
    if (blocks.empty()) {
        throw InputError({}, fmt::format("no face shows \"{}\"", cell_with(project, edit.cell).name),
                         "put it on a block first");
    }
    const CellId stack = stacked_cell(project, edit.layers);
    change_blocks(project, blocks, [&](Block& block) {
        Appearance& appearance = block.appearance.own();
        const std::vector<CellId> tiles = appearance.joined_tiles;
        appearance.replace_cells([&](CellId cell) { return cell == edit.cell ? stack : cell; });
        if (!tiles.empty() && with_all_borders(project, tiles.back()).id == edit.cell && tiles.back() != edit.cell) {
            appearance.joined_tiles = joined_cells(project, stack, tile_masks(tiles.size()));
        }
    });
}

CutCell CutCell::into_squares(const Cell& cell) {
    const int side = std::min(cell.art.rect.width, cell.art.rect.height);
    return {cell.id, cell.art.rect.width / side, cell.art.rect.height / side, true};
}

void apply_edit(Project& project, const CutCell& edit) {
    const Cell whole = cell_with(project, edit.cell);
    require_cuttable(whole, edit);
    // What showed a piece of another cut shows the first of this one.
    std::map<CellId, CellId> outdated;
    std::set<CellId> pieces;
    for (const Cell& cell : *project.cells) {
        if (cell.made_from == whole.uid && !cell.is_derived() && cell.art.file == whole.art.file &&
            (cell.art.cut.columns != edit.columns || cell.art.cut.rows != edit.rows)) {
            pieces.insert(cell.id);
        }
    }
    pieces = with_derived_cells(project, pieces);
    for (const CellId piece : pieces) {
        outdated[piece] = whole.id;
    }
    replace_cells(project, outdated);
    erase_cells(project, pieces);

    Cell& first = own_cell(project, whole.id);
    first.art.cut = {edit.columns, edit.rows};
    forget_places_if_resized(project, first, project.size_of(whole));
    first.own_frames = true;
    follow_made_cells(project);

    CellMaker maker(project);
    std::vector<AnimationFrame> frames{{whole.id}};
    for (int index = 1; index < edit.columns * edit.rows; ++index) {
        frames.push_back(
            {maker.made_from(whole.id, fmt::format("#{}", index), {.cut = {edit.columns, edit.rows, index}})});
    }
    own_cell(project, whole.id).frames = edit.animates && frames.size() > 1 ? frames : std::vector<AnimationFrame>();
    follow_layers_frames(project);
}

std::vector<CellId> joined_cells(Project& project, CellId whole, const std::vector<int>& masks) {
    const CellId parent = with_all_borders(project, whole).id;
    CellMaker maker(project);
    std::vector<CellId> ids;
    ids.reserve(masks.size());
    for (const int mask : masks) {
        ids.push_back(mask == 0 ? parent : maker.made_from(parent, '@' + std::to_string(mask), {.joined = mask}));
    }
    return ids;
}

void replace_ingredients(std::vector<Cell>& cells, const std::map<std::string, std::string>& new_uids) {
    const auto replace = [&](std::string& uid) {
        if (const auto change = new_uids.find(uid); change != new_uids.end() && !uid.empty()) {
            uid = change->second;
        }
    };
    for (Cell& cell : cells) {
        replace(cell.made_from);
        std::ranges::for_each(cell.art.overlays, replace, &Overlay::cell);
        if (cell.original) {
            std::ranges::for_each(cell.original->art.overlays, replace, &Overlay::cell);
        }
    }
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
            const Cell& from = *parent->second;
            const Size old_size = project.size_of(cell);
            cell.swap_with_original();
            if (const CellArt* art = art_followed_by(cell.art, from)) {
                cell.art = art_after(*art, cell.art);
                cell.fingerprint = art == &from.art || !from.original ? from.fingerprint : from.original->fingerprint;
            }
            cell.swap_with_original();
            cell.source = from.source;
            forget_places_if_resized(project, cell, old_size);
        }
    }
    follow_layers_frames(project);
}

}  // namespace mipwright
