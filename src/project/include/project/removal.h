#pragma once

#include "project/project.h"

namespace mipwright {

// Blocks that show nothing else are deleted. In the others, another of their cells takes those faces. No file is
// touched, and a sync does not bring the cells back.
struct RemoveCells {
    static constexpr std::string_view label = "Remove cells";
    std::set<CellId> cells;
};

// With its cells, as above.
struct RemoveSource {
    static constexpr std::string_view label = "Remove source";
    int source = 0;
};

// These throw InputError for an edit that is refused.
void apply_edit(Project& project, const RemoveCells& edit);
void apply_edit(Project& project, const RemoveSource& edit);

[[nodiscard]] std::size_t cells_removed(const Project& before, const Project& after);
// What went, and which blocks changed.
[[nodiscard]] std::string removal_summary(const Project& before, const Project& after);

// Those that a block shows, on a face, as a frame or as a layer.
[[nodiscard]] std::set<CellId> cells_in_use(const Project& project);
[[nodiscard]] std::set<CellId> unused_cells(const Project& project);
// For each source. Without blocks the cells are all that a game gets, so then every source counts.
[[nodiscard]] std::vector<bool> sources_in_use(const Project& project);

// They, and the joined tiles and stacks that are made of them.
[[nodiscard]] std::set<CellId> with_derived_cells(const Project& project, std::set<CellId> cells);
// For cells that no block shows. Animations lose those frames.
void erase_cells(Project& project, const std::set<CellId>& cells);
// A cell that is gone or derived stays only while something shows it.
void drop_unused_gone_cells(Project& project);

}  // namespace mipwright
