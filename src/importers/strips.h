#pragma once

#include "importers/importers.h"

namespace mipwright {

// Cuts a tile into the frames that its .mcmeta describes. The cell becomes frame 0, and frame K is the cell "NAME#K".
void cut_strip(CellId strip, const Path& notes, SourceFiles& files, Offer& offer);

}  // namespace mipwright
