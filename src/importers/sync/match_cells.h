#pragma once

#include "importers/importers.h"

#include <map>

namespace mipwright {

// For each imported cell, the index of the project's that it is.
using CellMatches = std::vector<std::optional<std::size_t>>;

// By their keys, then by their texels, and then by a clear likeness.
[[nodiscard]] CellMatches match_cells(const std::vector<Cell>& cells, int source, const ImportResult& import_result);

// A pack's model may go on naming a tile whose file was renamed. Pairs each such imported cell with the one that has
// the texels now, and matches that one to the same cell of the project.
[[nodiscard]] std::map<std::size_t, std::size_t> match_heirs(const std::vector<Cell>& cells,
                                                             const ImportResult& import_result, CellMatches& matches);

}  // namespace mipwright
