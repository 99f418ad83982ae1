#pragma once

#include "atlas/layout.h"
#include "project/cell_edits.h"

// Edits that put cells in other places. All throw InputError for an array, and where the layout is kept.
namespace mipwright {

// Notes where `layout`, which is the project's, has put the cells, so that they stay there.
[[nodiscard]] PlaceCells places_as_shown(const Project& project, const Layout& layout);

// Cells that are in the way take the places that are left. `offset` is a multiple of the layout's unit. Throws
// InputError if a cell would leave the page, or a pinned one would move.
[[nodiscard]] PlaceCells moved_cells(const Project& project, const Layout& layout, int page,
                                     const std::set<CellId>& cells, glm::ivec2 offset);

enum class PackOrder { Name, Id, Group };
inline constexpr std::array<std::string_view, 3> pack_order_names{"name", "id", "group"};

// Row by row, round the pinned cells, with each animation's frames side by side.
[[nodiscard]] PlaceCells repacked_cells(const Project& project, PackOrder order);

}  // namespace mipwright
