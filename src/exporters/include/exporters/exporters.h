#pragma once

#include "atlas/block_table.h"
#include "base/bytes.h"
#include "base/progress.h"

#include <string>
#include <vector>

namespace mipwright {

struct ExportFile {
    std::string name;
    ByteParts contents;  // May borrow the export's textures.
};

struct Export {
    std::vector<TextureLayers> textures;
    std::vector<ExportFile> files;  // The table comes last, so that it never names a file that is not there yet.
    Warnings warnings;
};

[[nodiscard]] UvOrigin own_uv_origin(Engine engine);

[[nodiscard]] Export make_export(const BlockTable& table, const ExportSettings& settings, Progress& progress);

}  // namespace mipwright
