#include "merge_cells.h"

#include "match_cells.h"
#include "project/block_edits.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

namespace mipwright {
namespace {

Cell named_as(const Cell& namesake, Cell cell) {
    cell.name = namesake.name;
    cell.key = namesake.key;
    return cell;
}

void take_artwork(Cell& cell, const Cell& offered) {
    Artwork art = offered.art;
    for (std::size_t index = 0; index < std::min(art.overlays.size(), cell.art.overlays.size()); ++index) {
        art.overlays[index].own_tint = cell.art.overlays[index].own_tint;
    }
    cell.art = std::move(art);
    cell.fingerprint = offered.fingerprint;
}

class CellMerger {
public:
    CellMerger(Project& project, int source, const Offer& offer, SourceChanges& changes)
        : cells_(project.cells.own()), from_(project.sources[source]), source_(source), offer_(offer),
          changes_(changes) {
        for (const Cell& cell : cells_) {
            if (!cell.lost) {
                names_.insert(cell.name);
                uids_.insert(cell.uid);
            }
        }
    }

    MergedCells merge() {
        CellMatches matches = match_cells(cells_, source_, offer_);
        const CellMatches own_matches = matches;
        const std::map<std::size_t, std::size_t> heirs = match_heirs(cells_, offer_, matches);
        std::vector<bool> is_offered(cells_.size());
        std::vector<std::size_t> indices;
        for (const Cell& offered : offer_.cells) {
            const std::size_t index = indices.size();
            const std::optional<std::size_t> match = matches[index];
            if (!match) {
                add(offered);
            } else if (own_matches[index]) {
                is_offered[*match] = true;
                update(cells_[*match],
                       heirs.contains(index) ? named_as(offered, offer_.cells[heirs.at(index)]) : offered);
            }
            merged_.ids.push_back(cells_[indices.emplace_back(match.value_or(cells_.size() - 1))].id);
        }
        for (std::size_t index = 0; index < is_offered.size(); ++index) {
            if (cells_[index].source == source_ && !cells_[index].lost && !is_offered[index]) {
                mark_gone(cells_[index]);
            }
        }
        for (const Cell& offered : offer_.cells) {
            take_frames(cells_[indices[static_cast<std::size_t>(offered.id)]], offered);
        }
        return std::move(merged_);
    }

private:
    [[nodiscard]] bool has_texels(const Cell& offered) const {
        return !offered.art.gone && !offer_.unreadable.contains(offered.id);
    }

    void name_after(Cell& cell, const Cell& offered) {
        names_.erase(cell.name);
        cell.name = unique_name(from_.prefix + offered.name, names_);
        cell.key = offered.source_key() != cell.name ? offered.source_key() : "";
    }

    void add(const Cell& offered) {
        const CellId id{cells_.empty() ? 0 : static_cast<int>(cells_.back().id) + 1};
        Cell& cell = cells_.emplace_back(Cell{.id = id, .source = source_});
        name_after(cell, offered);
        take_artwork(cell, offered);
        cell.uid = new_uid(cell.name, cell.picture_mark(), uids_);
        merged_.added.insert(id);
        changes_.added.push_back(cell.name);
    }

    void mark_gone(Cell& cell) {
        merged_.displaced.insert(cell.id);
        if (!std::exchange(cell.art.gone, true)) {
            changes_.removed.push_back(cell.name);
        }
    }

    void update(Cell& cell, const Cell& offered) {
        const Cell old = cell;
        if (old.art.gone) {
            merged_.revived.insert(cell.id);
        }
        if (cell.source_key() != offered.source_key() || cell.art.file.stem() != offered.art.file.stem()) {
            name_after(cell, offered);
            merged_.displaced.insert(cell.id);
        }
        if (offered.art.gone) {
            mark_gone(cell);
        } else if (has_texels(offered)) {
            take_artwork(cell, offered);
        } else {
            cell.art.gone = false;
            cell.art.file = offered.art.file;
        }
        if (from_.cell_size.value_or(old.art.rect.size()) != from_.cell_size.value_or(cell.art.rect.size())) {
            cell.places.clear();
        }
        if (cell.name != old.name) {
            changes_.renamed.emplace_back(old.name, cell.name);
        } else if (!cell.art.gone &&
                   (cell.art != old.art || (old.fingerprint && cell.fingerprint != old.fingerprint))) {
            (old.art.gone ? changes_.added : changes_.changed).push_back(cell.name);
        }
    }

    void take_frames(Cell& cell, const Cell& offered) const {
        if (!cell.own_frames && has_texels(offered)) {
            cell.frames = offered.frames;
            for (AnimationFrame& frame : cell.frames) {
                frame.cell = merged_[frame.cell];
            }
        }
    }

    std::vector<Cell>& cells_;
    const Source& from_;
    int source_;
    const Offer& offer_;
    SourceChanges& changes_;
    std::set<std::string> names_;
    std::set<std::string> uids_;
    MergedCells merged_;
};

}  // namespace

MergedCells merge_cells(Project& project, int source, const Offer& offer, SourceChanges& changes) {
    MergedCells merged = CellMerger(project, source, offer, changes).merge();
    require_room_for_cells(project.cells->size());
    return merged;
}

}  // namespace mipwright
