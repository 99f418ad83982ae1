#include "merge_cells.h"

#include "match_cells.h"
#include "project/block_edits.h"

#include <algorithm>
#include <map>

namespace mipwright {
namespace {

Cell named_as(const Cell& namesake, Cell cell) {
    cell.name = namesake.name;
    cell.key = namesake.key;
    return cell;
}

void take_art(Cell& cell, const Cell& imported) {
    CellArt art = imported.art;
    for (std::size_t index = 0; index < std::min(art.overlays.size(), cell.art.overlays.size()); ++index) {
        art.overlays[index].own_tint = cell.art.overlays[index].own_tint;
    }
    art.cut = cell.art.cut;
    cell.art = std::move(art);
    cell.fingerprint = imported.fingerprint;
}

class CellMerger {
public:
    CellMerger(Project& project, int source, const ImportResult& import_result, SourceChanges& changes)
        : project_(project), cells_(project.cells.own()), from_(project.sources[source]), source_(source),
          import_result_(import_result), changes_(changes) {
        for (const Cell& cell : cells_) {
            if (!cell.lost) {
                names_.insert(cell.name);
                uids_.insert(cell.uid);
            }
        }
    }

    MergedCells merge() {
        std::ranges::for_each(cells_, &Cell::swap_with_original);
        CellMatches matches = match_cells(cells_, source_, import_result_);
        const CellMatches own_matches = matches;
        const std::map<std::size_t, std::size_t> heirs = match_heirs(cells_, import_result_, matches);
        std::vector<bool> is_imported(cells_.size());
        std::vector<std::size_t> indices;
        for (const Cell& imported : import_result_.cells) {
            const std::size_t index = indices.size();
            const std::optional<std::size_t> match = matches[index];
            if (!match) {
                add(imported);
            } else if (own_matches[index]) {
                is_imported[*match] = true;
                update(cells_[*match],
                       heirs.contains(index) ? named_as(imported, import_result_.cells[heirs.at(index)]) : imported);
            }
            merged_.ids.push_back(cells_[indices.emplace_back(match.value_or(cells_.size() - 1))].id);
        }
        for (std::size_t index = 0; index < is_imported.size(); ++index) {
            if (cells_[index].source == source_ && !cells_[index].lost && cells_[index].made_from.empty() &&
                !is_imported[index]) {
                mark_gone(cells_[index]);
            }
        }
        for (const Cell& imported : import_result_.cells) {
            take_frames(cells_[indices[static_cast<std::size_t>(imported.id)]], imported);
        }
        for (Cell& cell : cells_) {
            cell.swap_with_original();
            if (cell.original) {
                cell.art.maps = cell.original->art.whole_maps();
            }
        }
        return std::move(merged_);
    }

private:
    [[nodiscard]] bool has_texels(const Cell& imported) const {
        return !imported.art.gone && !import_result_.unreadable.contains(imported.id);
    }

    void name_after(Cell& cell, const Cell& imported) {
        names_.erase(cell.name);
        cell.name = unique_name(from_.prefix + imported.name, names_);
        cell.key = imported.source_key() != cell.name ? imported.source_key() : "";
    }

    void add(const Cell& imported) {
        const CellId id{cells_.empty() ? 0 : static_cast<int>(cells_.back().id) + 1};
        Cell& cell = cells_.emplace_back(Cell{.id = id, .source = source_});
        name_after(cell, imported);
        take_art(cell, imported);
        cell.uid = new_uid(cell.name, cell.picture_mark(), uids_);
        if (from_.removed_cells.contains(imported.source_key())) {
            merged_.removed.insert(id);
        } else {
            merged_.added.insert(id);
            changes_.added.push_back(cell.name);
        }
    }

    void mark_gone(Cell& cell) {

        merged_.displaced.insert(cell.id);
        if (!std::exchange(cell.art.gone, true) && !cell.original) {
            changes_.removed.push_back(cell.name);
        }
    }

    void update(Cell& cell, const Cell& imported) {

        const Cell old = cell;
        if (old.art.gone) {
            merged_.revived.insert(cell.id);
        }
        if (cell.source_key() != imported.source_key() || cell.art.file.stem() != imported.art.file.stem()) {
            name_after(cell, imported);
            merged_.displaced.insert(cell.id);
        }
        if (imported.art.gone) {
            mark_gone(cell);
        } else if (has_texels(imported)) {
            take_art(cell, imported);
        } else {
            cell.art.gone = false;
            cell.art.file = imported.art.file;
        }
        if (!cell.original) {
            forget_places_if_resized(project_, cell, project_.size_of(old));
        }
        if (cell.name != old.name) {
            changes_.renamed.emplace_back(old.name, cell.name);
        } else if (!cell.art.gone &&
                   (cell.art != old.art || (old.fingerprint && cell.fingerprint != old.fingerprint))) {
            (old.art.gone ? changes_.added : changes_.changed).push_back(cell.name);
        }
    }

    void take_frames(Cell& cell, const Cell& imported) const {
        if (!cell.own_frames && has_texels(imported)) {
            cell.frames = imported.frames;
            for (AnimationFrame& frame : cell.frames) {
                frame.cell = merged_[frame.cell];
            }
        }
    }

    const Project& project_;
    std::vector<Cell>& cells_;
    const Source& from_;
    int source_;
    const ImportResult& import_result_;
    SourceChanges& changes_;
    std::set<std::string> names_;
    std::set<std::string> uids_;
    MergedCells merged_;
};

}  // namespace

MergedCells merge_cells(Project& project, int source, const ImportResult& import_result, SourceChanges& changes) {
    MergedCells merged = CellMerger(project, source, import_result, changes).merge();
    require_room_for_cells(project.cells->size());
    return merged;
}

}  // namespace mipwright
