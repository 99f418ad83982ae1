#include "merge_cells.h"

#include "project/block_edits.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

namespace mipwright {
namespace {

using Likeness = std::tuple<std::uint64_t, int, int, std::size_t>;

Likeness likeness_of(const Cell& cell) {
    return {cell.fingerprint, cell.art.rect.x, cell.art.rect.y, cell.art.overlays.size()};
}

// For each offered cell, the index of the project's that it is.
std::vector<std::optional<std::size_t>> match_cells(const std::vector<Cell>& cells, int source, const Offer& offer) {
    std::map<std::string_view, std::size_t> unmatched;
    for (std::size_t index = 0; index < cells.size(); ++index) {
        if (cells[index].source == source) {
            unmatched.emplace(cells[index].source_key(), index);
        }
    }
    std::vector<std::optional<std::size_t>> matches(offer.cells.size());
    for (std::size_t index = 0; index < matches.size(); ++index) {
        if (const auto node = unmatched.extract(offer.cells[index].source_key())) {
            matches[index] = node.mapped();
        }
    }
    // Among twins, one that vanished just now is likelier than one that has long been gone.
    std::multimap<Likeness, std::size_t> vanished;
    for (const bool gone : {false, true}) {
        for (const auto& [key, index] : unmatched) {
            if (cells[index].fingerprint != 0 && cells[index].art.gone == gone) {
                vanished.emplace(likeness_of(cells[index]), index);
            }
        }
    }
    for (std::size_t index = 0; index < matches.size(); ++index) {
        const Likeness likeness = likeness_of(offer.cells[index]);
        if (const auto twin = vanished.lower_bound(likeness);
            !matches[index] && twin != vanished.end() && twin->first == likeness) {
            matches[index] = vanished.extract(twin).mapped();
        }
    }
    return matches;
}

// A pack's model may go on naming a tile whose file was renamed. Pairs each such offered cell with the one that has
// the texels now, and matches that one to the same cell of the project.
std::map<std::size_t, std::size_t> match_heirs(const std::vector<Cell>& cells, const Offer& offer,
                                               std::vector<std::optional<std::size_t>>& matches) {
    std::multimap<Likeness, std::size_t> by_likeness;
    std::map<Path, std::size_t> by_file;
    for (std::size_t index = 0; index < matches.size(); ++index) {
        if (const Cell& offered = offer.cells[index]; !matches[index] && offered.fingerprint != 0) {
            by_likeness.emplace(likeness_of(offered), index);
            by_file.emplace(offered.art.file, index);
        }
    }
    std::map<std::size_t, std::size_t> heirs;
    for (std::size_t index = 0; index < matches.size(); ++index) {
        const std::optional<std::size_t> match = matches[index];
        if (!match || !offer.cells[index].art.gone) {
            continue;
        }
        const auto same_file = by_file.find(cells[*match].art.file);
        const auto twin = by_likeness.find(likeness_of(cells[*match]));
        if (same_file != by_file.end() || twin != by_likeness.end()) {
            const std::size_t heir = heirs[index] = same_file != by_file.end() ? same_file->second : twin->second;
            matches[heir] = matches[heir].value_or(*match);
        }
    }
    return heirs;
}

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
            names_.insert(cell.name);
        }
    }

    MergedCells merge() {
        std::vector<std::optional<std::size_t>> matches = match_cells(cells_, source_, offer_);
        const std::vector<std::optional<std::size_t>> own_matches = matches;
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
            if (cells_[index].source == source_ && !is_offered[index]) {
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
                   (cell.art != old.art || (old.fingerprint != 0 && cell.fingerprint != old.fingerprint))) {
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
    MergedCells merged_;
};

}  // namespace

MergedCells merge_cells(Project& project, int source, const Offer& offer, SourceChanges& changes) {
    MergedCells merged = CellMerger(project, source, offer, changes).merge();
    require_room_for_cells(project.cells->size());
    return merged;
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
        if (!cell.art.gone) {
            need(cell);
        }
    }
    for (const Block& block : *project.blocks) {
        for (const CellId cell : block.design->cells()) {
            need(*project.find_cell(cell));
        }
    }
    if (needed.size() < project.cells->size()) {
        std::erase_if(project.cells.own(), [&](const Cell& cell) { return !needed.contains(cell.id); });
    }
}

}  // namespace mipwright
