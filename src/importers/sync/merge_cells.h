#pragma once

#include "importers/merge.h"

namespace mipwright {

struct MergedCells {
    std::vector<CellId> ids;   // The project's, for each of the import's.
    std::set<CellId> removed;  // By the user. They are there only until the blocks have been merged.
    std::set<CellId> added;
    std::set<CellId> revived;
    std::set<CellId> displaced;  // Renamed or gone, so that a source's names no longer lead to them.

    [[nodiscard]] CellId operator[](CellId imported) const { return ids.at(static_cast<std::size_t>(imported)); }
};

// Cells that the source no longer has are marked as gone, and stay.
[[nodiscard]] MergedCells merge_cells(Project& project, int source, const ImportResult& import_result,
                                      SourceChanges& changes);

}  // namespace mipwright
