#pragma once

#include "atlas/bake.h"
#include "ops/image_cache.h"

namespace mipwright {

struct CellImages {
    std::vector<CellImage> cells;               // One for each of the project's cells, whatever went wrong.
    std::shared_ptr<const Texture> kept_sheet;  // Set where the layout is kept.
    Warnings warnings;
    std::vector<InputError> errors;
};

// A tile that is gone gets the placeholder and a warning. An image that is there and cannot be read,
// a sheet that is gone and a folder that is gone get the placeholder and an error.
[[nodiscard]] CellImages load_cell_images(const Project& project, ImageCache& images, Progress& progress);

}  // namespace mipwright
