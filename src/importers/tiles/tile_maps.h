#pragma once

#include "source_importers.h"

namespace mipwright {

using TileMaps = std::map<std::string, std::map<MapRole, Path>>;

// Moves the tiles that are maps of others out of `tiles`. A tile is a map only beside the one that it belongs to.
[[nodiscard]] TileMaps take_out_maps(const Source& source, TileFiles& tiles, const SourceReader& reader,
                                     Diagnostics& warnings, Progress& progress);

}  // namespace mipwright
