#include "atlas_workspace/atlas_offers.h"

#include "base/some_of.h"
#include "dialogs/dialogs.h"
#include "panels/panes.h"

#include <fmt/core.h>

#include <algorithm>

namespace mipwright {
namespace {

CellId cell_on(const Block& block, FaceRole role) {
    return block.appearance->look().faces[block.shape().face_for(role)].cell;
}

// Its side is a tile such as grass that hangs over the edge, and its top is solid.
bool has_bare_sides(const Frame& frame, const Block& block) {
    const BlockTable& table = *frame.results.table();
    const auto is_solid = [&](FaceRole role) {
        const std::optional<int> cell = table.index_of(cell_on(block, role));
        return !cell || frame.results.atlas()->cells[*cell].alpha == AlphaKind::Opaque;
    };
    const Cell& side = cell_with(frame.project, cell_on(block, FaceRole::Side));
    return side.name.ends_with("_side") && !side.is_derived() && block.shape() == *cube_shape() &&
           !is_solid(FaceRole::Side) && is_solid(FaceRole::Top) && is_solid(FaceRole::Bottom);
}

// What grass and snow most often lie on.
std::optional<CellId> plainest_dirt(const Project& project) {
    const Cell& best = *std::ranges::min_element(
        *project.cells, {}, [](const Cell& cell) { return std::pair(!cell.name.ends_with("dirt"), cell.name.size()); });
    return best.name.ends_with("dirt") ? std::optional(best.id) : std::nullopt;
}

CellQuestion ground_question(const Project& project, const Block& block) {
    const CellId side = cell_on(block, FaceRole::Side);
    const CellId bottom = cell_on(block, FaceRole::Bottom);
    const bool has_own_bottom = bottom != cell_on(block, FaceRole::Top);
    const auto fill = [side, has_own_bottom, id = block.id](Frame& frame, CellId ground) {
        frame.drag_edit(LayerCells{{id}, side, {{ground}, {side}}});
        if (!has_own_bottom) {
            frame.drag_edit(ChangeFaces{.blocks = {id}, .face = "bottom", .cell = ground});
        }
    };
    return {"Add a layer",
            fmt::format("What is \"{}\" made of? That cell goes under its sides{}.", block.name,
                        has_own_bottom ? "" : ", and on its bottom"),
            "Add layer", fill, has_own_bottom ? bottom : plainest_dirt(project)};
}

}  // namespace

bool AtlasOffers::offer_sync(Frame& frame) {
    if (!frame.waiting_changes.empty() && frame.waiting_changes != dismissed_changes_) {
        const BannerAnswer answer = draw_banner("The sources have changed: " + frame.waiting_changes, "Sync now");
        if (answer == BannerAnswer::Remedy) {
            frame.commands.push_back(Command::Sync);
        } else if (answer == BannerAnswer::Dismiss) {
            dismissed_changes_ = frame.waiting_changes;
        }
    }
    return !frame.waiting_changes.empty();
}

// Only for a tile that was once there: a pack may name textures that it never had.
bool AtlasOffers::offer_to_join(Frame& frame) {
    const auto gone = std::ranges::find_if(*frame.project.cells, [&](const Cell& cell) {
        return cell.art.gone && (cell.fingerprint || cell.lost) && !dismissed_cells_.contains(cell.id);
    });
    if (gone == frame.project.cells->end()) {
        return false;
    }
    const BannerAnswer answer =
        draw_banner(fmt::format("The tile \"{}\" is gone.", gone->name), "Replace with a tile…");
    if (answer == BannerAnswer::Remedy) {
        frame.dialogs.open(cell_dialog(
            frame.project,
            {"Replace with a tile",
             fmt::format("Which tile has \"{}\" become? {} will show it, with the same ID. The newest come first.",
                         gone->name, some_of(blocks_showing(frame.project, {gone->id}))),
             "Join", [id = gone->id](Frame& later, CellId heir) {
                 later.edit(JoinCells{id, heir});
             }}));
    } else if (answer == BannerAnswer::Dismiss) {
        dismissed_cells_.insert(gone->id);
    }
    return true;
}

// Only for the selected block, since a game may have many such and mean them so.
bool AtlasOffers::offer_to_fill_sides(Frame& frame) {
    const Block* block = frame.project.find_block(frame.selection.block.value_or(-1));
    if (block == nullptr || !frame.results.table() || frame.project.keeps_layout() ||
        dismissed_cells_.contains(cell_on(*block, FaceRole::Side)) || !has_bare_sides(frame, *block)) {
        return false;
    }
    const BannerAnswer answer =
        draw_banner(fmt::format("The sides of \"{}\" are see-through.", block->name), "Lay them over a cell…");
    if (answer == BannerAnswer::Remedy) {
        frame.dialogs.open(cell_dialog(frame.project, ground_question(frame.project, *block)));
    } else if (answer == BannerAnswer::Dismiss) {
        dismissed_cells_.insert(cell_on(*block, FaceRole::Side));
    }
    return true;
}

void AtlasOffers::draw(Frame& frame) {
    if (!offer_sync(frame) && !offer_to_join(frame)) {
        offer_to_fill_sides(frame);
    }
}

}  // namespace mipwright
