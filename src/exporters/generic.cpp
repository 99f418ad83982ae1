#include "base/parallel.h"
#include "base/text.h"
#include "codecs/codecs.h"
#include "engines.h"

#include <fmt/core.h>

namespace mipwright {

Export export_generic(const BlockTable& table, UvOrigin origin, Progress& progress) {
    Export result;
    std::vector<PageFiles> pages;
    std::vector<std::pair<const Plane*, PlaneFiles>> planes;
    const auto add = [&](const Plane& plane, const std::string& stem) {
        return planes.emplace_back(&plane, PlaneFiles{stem + ".png", stem + ".ktx2"}).second;
    };
    for (const TablePage& page : table.pages) {
        const std::string stem = pages.empty() ? "atlas" : fmt::format("atlas_{}", pages.size());
        pages.push_back({add(page.colour, stem)});
        for (const auto& [role, plane] : page.maps) {
            pages.back().maps[role] = add(plane, fmt::format("{}_{}", stem, name_in(map_role_names, role)));
        }
    }
    std::vector<Bytes> pictures(planes.size());
    parallel_for_parts("writing pages", planes.size(), progress, [&](std::size_t index, Progress& part) {
        pictures[index] = encode_png(planes[index].first->picture().view(), part);
    });
    for (std::size_t index = 0; index < planes.size(); ++index) {
        const auto& [plane, files] = planes[index];
        const TextureLayers& texture = result.textures.emplace_back(plane->stored.whole());
        result.files.push_back({files.image, ByteParts(std::move(pictures[index]))});
        result.files.push_back({files.texture, encode_ktx2(texture, false, progress)});
        append(result.warnings, colour_warnings(Container::Ktx2, texture.first(), files.texture));
    }
    result.files.push_back(blocks_json(table, pages, origin));
    return result;
}

}  // namespace mipwright
