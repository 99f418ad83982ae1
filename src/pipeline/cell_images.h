#pragma once

#include "atlas/bake.h"
#include "pipeline/baking.h"
#include "pipeline/image_cache.h"

#include <unordered_map>

namespace mipwright {

struct LoadedCell {
    CellTexels texels;
    Diagnostics warnings;
    Fingerprint fingerprint;  // Of its file. None for a part of a sheet.
    Diagnostics faults;       // Why a file of it cannot be read, though no sync has found it gone.
};

// Positions in a StampedFiles.
struct FileIndex {
    std::unordered_map<std::string, std::size_t> by_path;
    std::vector<std::vector<std::size_t>> by_cell;
};

// What a project's cells hold, and what that was read from.
struct CellImages {
    std::vector<Source> sources;
    Shared<std::vector<Cell>> cells;
    BakeSettings settings;
    StampedFiles files;
    Shared<FileIndex> file_index;

    std::vector<LoadedCell> loaded;             // One for each cell, whatever went wrong.
    std::shared_ptr<const Texture> kept_sheet;  // Set where the layout is kept.
    Diagnostics errors;
};

// A tile that is gone or cannot be read gets the placeholder and a warning. A whole source that is gives an error
// too. Cells whose files have not changed since `earlier`, which may be null, are shared with it.
[[nodiscard]] CellImages load_cell_images(const Project& project, const CellImages* earlier, ImageCache& images,
                                          Progress& progress);

}  // namespace mipwright
