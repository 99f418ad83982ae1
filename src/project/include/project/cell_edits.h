#pragma once

#include "project/project.h"

namespace mipwright {

// What showed a cell that is gone shows another. A block that a sync made for that one, and nobody has changed, goes.
struct JoinCells {
    static constexpr std::string_view label = "Replace with a tile";
    CellId gone{};
    CellId heir{};
};

// See atlas/arrangement.h, which works the places out.
struct PlaceCells {
    static constexpr std::string_view label = "Arrange cells";
    std::map<CellId, std::vector<Place>> places;  // The others stay.
    Packing packing;
};

struct PinCells {
    static constexpr std::string_view label = "Pin cells";
    std::set<CellId> cells;
    bool pinned = true;
    PlaceCells as_shown;
};

// The cell keeps its name and its faces, and shows another file. Its tile is not touched.
struct ReplacePicture {
    static constexpr std::string_view label = "Replace picture";
    CellId cell{};
    Path file;
    Size size;
    Fingerprint fingerprint;
};

// These throw InputError for an edit that is refused.
void apply_edit(Project& project, const JoinCells& edit);
void apply_edit(Project& project, const PlaceCells& edit);
void apply_edit(Project& project, const PinCells& edit);
void apply_edit(Project& project, const ReplacePicture& edit);

// Takes back a `ReplacePicture`. The frames that the source gives the cell return with the next sync.
void restore_original(Project& project, CellId id);

// In every face and frame.
void replace_cells(Project& project, const std::map<CellId, CellId>& replacements);

// Replaces each lost cell by the one that shows its picture, or else has its name.
void find_lost_cells(Project& project);

// Throws InputError where the layout is kept.
void require_own_page(const Project& project);

// The names of those that have one of `cells` on a face.
[[nodiscard]] std::vector<std::string> blocks_showing(const Project& project, const std::set<CellId>& cells);

}  // namespace mipwright
