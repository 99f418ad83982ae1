#include "codecs/codecs.h"
#include "engines.h"

#include <fmt/core.h>

namespace mipwright {

Export export_generic(const BlockTable& table, UvOrigin origin, Progress& progress) {
    Export result;
    std::vector<PageFiles> pages;
    for (const TablePage& page : table.pages) {
        const std::string stem = pages.empty() ? "atlas" : fmt::format("atlas_{}", pages.size());
        pages.push_back({stem + ".png", stem + ".ktx2"});
        result.files.push_back({pages.back().image, ByteParts(encode_png(page.picture.view(), progress))});
        result.files.push_back({pages.back().texture, encode_ktx2(TextureLayers::of(*page.texture), false, progress)});
        append(result.warnings, colour_warnings(Container::Ktx2, *page.texture, pages.back().texture));
    }
    result.files.push_back(blocks_json(table, pages, origin));
    return result;
}

}  // namespace mipwright
