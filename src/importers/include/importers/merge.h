#pragma once

#include "importers/importers.h"

namespace mipwright {

// By the names of cells, except for the blocks.
struct SourceChanges {
    std::vector<std::string> added;
    std::vector<std::string> changed;
    std::vector<std::pair<std::string, std::string>> renamed;
    std::vector<std::string> removed;
    std::vector<BlockId> new_blocks;
    std::vector<BlockId> changed_blocks;

    // "2 cells added, 1 renamed, 2 new blocks". Empty if there are none.
    [[nodiscard]] std::string summary() const;
};

// Brings the cells and blocks of one of the project's sources up to date. No block loses its ID or its name, and
// what the user has changed stays.
void merge_import(Project& project, int source, const ImportResult& import_result, SourceChanges& changes);

// Whether any of its cells or blocks has a name that the project uses already.
[[nodiscard]] bool names_clash(const Project& project, const ImportResult& import_result);

}  // namespace mipwright
