#pragma once

#include "exporters/exporters.h"

namespace mipwright {

// The names that an engine's export gives a page.
struct PlaneFiles {
    std::string image;
    std::string texture;
};

struct PageFiles {
    PlaneFiles colour;
    std::map<MapRole, PlaneFiles> maps;
};

// Every engine's export holds this file.
[[nodiscard]] ExportFile blocks_json(const BlockTable& table, const std::vector<PageFiles>& pages, UvOrigin origin);

[[nodiscard]] Export export_generic(const BlockTable& table, UvOrigin origin, Progress& progress);

}  // namespace mipwright
