#include "exporters/exporters.h"
#include "literals.h"

#include <fmt/format.h>

#include <algorithm>

namespace mipwright {

std::string id_table_text(const Project& project) {
    const bool has_groups = !std::ranges::all_of(*project.blocks, &std::string::empty, &Block::group);
    // Without the byte order mark, Excel would not read it as UTF-8.
    std::string text = fmt::format("\xEF\xBB\xBFid,name{}\n", has_groups ? ",group" : "");
    for (const Block& block : *project.blocks) {
        text +=
            fmt::format("{},{}{}\n", block.id, csv_field(block.name), has_groups ? ',' + csv_field(block.group) : "");
    }
    return text;
}

}  // namespace mipwright
