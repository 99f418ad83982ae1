#include "source_importers.h"

#include <algorithm>
#include <array>

namespace mipwright {
namespace {

struct BlockTiles {
    std::optional<CellId> plain;
    std::optional<CellId> top;
    std::optional<CellId> bottom;
    std::optional<CellId> side;
    std::optional<CellId> front;

    [[nodiscard]] CellId cell_for(FaceRole role) const {
        switch (role) {
        case FaceRole::Top:
            return first_of({top, plain, side, front, bottom});
        case FaceRole::Bottom:
            return bottom.value_or(cell_for(FaceRole::Top));
        case FaceRole::Front:
            return front.value_or(cell_for(FaceRole::Side));
        case FaceRole::Side:
            break;
        }
        return first_of({side, plain, top, front, bottom});
    }

    static CellId first_of(std::initializer_list<std::optional<CellId>> cells) {
        return **std::ranges::find_if(cells, [](std::optional<CellId> cell) { return cell.has_value(); });
    }
};

}  // namespace

std::map<std::string, Appearance> blocks_by_tile_names(const NamedCells& cells) {
    using Slot = std::optional<CellId> BlockTiles::*;
    constexpr std::array<std::pair<std::string_view, Slot>, 5> suffixes{{{"_top", &BlockTiles::top},
                                                                         {"_bottom", &BlockTiles::bottom},
                                                                         {"_side", &BlockTiles::side},
                                                                         {"_front", &BlockTiles::front},
                                                                         {"", &BlockTiles::plain}}};
    std::map<std::string, BlockTiles> groups;
    for (const auto& [name, cell] : cells) {
        for (const auto& [suffix, slot] : suffixes) {
            if (name.ends_with(suffix) && name.size() - (name.rfind('/') + 1) > suffix.size()) {
                groups[name.substr(0, name.size() - suffix.size())].*slot = cell;
                break;
            }
        }
    }
    std::map<std::string, Appearance> appearances;
    for (const auto& [name, tiles] : groups) {
        Variant& variant = appearances[name].states.emplace_back().variants.emplace_back();
        for (const ShapeFace& face : cube_shape()->faces) {
            variant.faces.push_back({tiles.cell_for(face.role)});
        }
    }
    return appearances;
}

}  // namespace mipwright
