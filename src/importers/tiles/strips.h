#pragma once

#include "base/json_text.h"
#include "importers/importers.h"

namespace mipwright {

// Cuts a tile into the frames that its .mcmeta describes. The cell becomes frame 0, and frame K is the cell "NAME#K".
void cut_strip(CellId strip, const Path& notes, SourceFiles& files, ImportResult& import_result);

// The same for the `animation` of such a file.
void cut_strip(CellId strip, const Json& animation, ImportResult& import_result);

// The same for a tile with no .mcmeta, if its name or its texels show that it is a row of square frames.
void cut_unmarked_strip(CellId strip, const Source& source, const SourceReader& reader, ImportResult& import_result);

}  // namespace mipwright
