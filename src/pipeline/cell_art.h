#pragma once

#include "atlas/bake.h"

#include <functional>

namespace mipwright {

// Gives the image of one of an artwork's files, as it was painted or as it is stored. Null for one that could not be
// read.
using ArtFiles = std::function<std::shared_ptr<const Texture>(const Path&, bool is_colour)>;

// Gives the texels of the cell with that `uid`, for a layer. Null if there is none.
using ArtCells = std::function<const CellTexels*(const std::string&)>;

// Cuts the cell out of `image`, and does to it all that its art says.
[[nodiscard]] CellTexels texels_of(const CellArt& art, const std::shared_ptr<const Texture>& image,
                                   const ArtFiles& files, const ArtCells& cells, Progress& progress);

}  // namespace mipwright
