#include "atlas/arrangement.h"

#include "blocks/states.h"
#include "free_space.h"
#include "page_packing.h"
#include "project/groups.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

namespace mipwright {
namespace {

Place place_of(const Placement& cell) {
    return {cell.page, cell.slot.x, cell.slot.y};
}

bool overlap(Rect one, Rect other) {
    return one.overlap(other).size().area() > 0;
}

void require_free_layout(const Project& project) {
    if (project.settings.layout.array) {
        throw InputError({}, "the layers of an array have no places to arrange", "turn Array off",
                         {Topic::Kind::Layout});
    }
    require_own_page(project);
}

// Indices into the project's cells, of those that are to lie side by side.
using CellRow = std::vector<int>;
// Rows that should share a page.
using RowBatch = std::vector<CellRow>;

std::vector<std::vector<CellId>> cells_in_order(const Project& project, PackOrder order) {
    std::vector<const Block*> blocks;
    for (const Block& block : std::span(*project.blocks).first(order == PackOrder::Name ? 0 : project.blocks->size())) {
        blocks.push_back(&block);
    }
    if (order == PackOrder::Group) {
        std::ranges::stable_sort(blocks, is_group_before, &Block::group);
    }
    std::vector<const Cell*> cells;
    for (const Cell& cell : *project.cells) {
        cells.push_back(&cell);
    }
    std::ranges::stable_sort(cells, is_naturally_before, &Cell::name);
    std::vector<std::vector<CellId>> ordered;
    ordered.reserve(blocks.size() + cells.size());
    for (const Block* block : blocks) {
        ordered.push_back(block->appearance->cells());
    }
    for (const Cell* cell : cells) {
        ordered.push_back({cell->id});
    }
    return ordered;
}

std::vector<RowBatch> batches_of(const Project& project, PackOrder order) {
    // A frame waits for its animation, however it is named.
    std::map<CellId, CellId> animations;
    for (const Cell& cell : *project.cells) {
        for (const AnimationFrame& frame : cell.frames) {
            animations.emplace(frame.cell, cell.id);
        }
    }
    std::set<CellId> seen;
    const auto take = [&](CellId id, CellRow& row) {
        if (const Cell& cell = cell_with(project, id); !cell.pinned && seen.insert(id).second) {
            row.push_back(static_cast<int>(&cell - project.cells->data()));
        }
    };
    std::vector<RowBatch> batches;
    for (const std::vector<CellId>& ids : cells_in_order(project, order)) {
        RowBatch& batch = batches.emplace_back();
        for (const CellId id : ids) {
            const Cell& first = cell_with(project, animations.contains(id) ? animations.at(id) : id);
            take(first.id, batch.emplace_back());
            for (const AnimationFrame& frame : first.frames) {
                take(frame.cell, batch.back());
            }
        }
    }
    return batches;
}

class Repacker {
public:
    Repacker(const Project& project, const Layout& layout, Size page)
        : project_(project), layout_(layout), page_(page) {
        edit.packing = layout.packing;
        for (const Placement& placed : layout.cells) {
            const Cell& cell = (*project.cells)[placed.cell];
            if (std::vector<Place>& places = edit.places[cell.id]; cell.pinned) {
                places.push_back(place_of(placed));
                space_of(placed.page).take(placed.slot);
            }
        }
    }

    // All of it, or nothing.
    bool add(const RowBatch& batch, int page) {
        FreeSpace trial = space_of(page);
        std::vector<std::pair<int, Place>> found;
        for (const CellRow& row : batch) {
            for (std::span<const int> rest = row; !rest.empty();) {
                const std::size_t count = add_run(rest, page, trial, found);
                if (count == 0) {
                    return false;
                }
                rest = rest.subspan(count);
            }
        }
        space_of(page) = std::move(trial);
        for (const auto& [cell, place] : found) {
            edit.places[(*project_.cells)[cell].id] = {place};
        }
        return true;
    }

    PlaceCells edit;

private:
    // As many as the page is wide enough for. Returns how many, or 0 if there is no room.
    std::size_t add_run(std::span<const int> cells, int page, FreeSpace& space,
                        std::vector<std::pair<int, Place>>& found) const {
        Size run;
        std::size_t count = 0;
        for (; count < cells.size() && run.width + layout_.cells[cells[count]].slot.width <= page_.width; ++count) {
            const Rect slot = layout_.cells[cells[count]].slot;
            run = {run.width + slot.width, std::max(run.height, slot.height)};
        }
        std::optional<Rect> room = count > 0 ? space.take_any(run) : std::nullopt;
        if (!room) {
            return 0;
        }
        for (const int cell : cells.first(count)) {
            found.emplace_back(cell, Place{page, room->x, room->y});
            room->x += layout_.cells[cell].slot.width;
        }
        return count;
    }

    FreeSpace& space_of(int page) { return spaces_.try_emplace(page, page_).first->second; }

    const Project& project_;
    const Layout& layout_;
    Size page_;
    std::map<int, FreeSpace> spaces_;
};

}  // namespace

PlaceCells places_as_shown(const Project& project, const Layout& layout) {
    require_free_layout(project);
    std::vector<std::vector<Place>> places(project.cells->size());
    for (const Placement& placed : layout.cells) {
        places.at(placed.cell).push_back(place_of(placed));
    }
    PlaceCells edit{.packing = layout.packing};
    for (std::size_t index = 0; index < places.size(); ++index) {
        if (const Cell& cell = (*project.cells)[index]; cell.places != places[index]) {
            edit.places[cell.id] = std::move(places[index]);
        }
    }
    return edit;
}

PlaceCells moved_cells(const Project& project, const Layout& layout, int page, const std::set<CellId>& cells,
                       glm::ivec2 offset) {
    PlaceCells edit = places_as_shown(project, layout);
    // Without a slot, the layout finds it one.
    const auto put = [&](const Placement& placed, std::optional<Rect> slot) {
        const Cell& cell = (*project.cells)[placed.cell];
        if (cell.pinned) {
            throw InputError({}, fmt::format("\"{}\" is pinned", cell.name), "unpin it first");
        }
        std::vector<Place>& places = edit.places.try_emplace(cell.id, cell.places).first->second;
        const auto old = std::ranges::find(places, page, &Place::page);
        if (slot) {
            *old = {page, slot->x, slot->y};
        } else {
            places.erase(old);
        }
    };
    std::vector<Rect> left;
    std::vector<Rect> taken;
    std::vector<const Placement*> others;
    for (const Placement& placed : layout.cells) {
        if (placed.page == page && cells.contains((*project.cells)[placed.cell].id)) {
            const Rect slot = left.emplace_back(placed.slot);
            put(placed, taken.emplace_back(Rect{slot.x + offset.x, slot.y + offset.y, slot.width, slot.height}));
            if (!taken.back().fits_in(layout.pages.at(page))) {
                throw InputError({}, "a cell would leave the page", "drop them further in");
            }
        } else if (placed.page == page) {
            others.push_back(&placed);
        }
    }
    const auto is_taken = [&](Rect slot) {
        return std::ranges::any_of(taken, [&](Rect one) { return overlap(one, slot); });
    };
    const auto reading_order = [](Rect slot) { return std::pair(slot.y, slot.x); };
    std::erase_if(left, is_taken);
    std::erase_if(others, [&](const Placement* other) { return !is_taken(other->slot); });
    std::ranges::sort(left, {}, reading_order);
    std::ranges::sort(others, {}, [&](const Placement* other) { return reading_order(other->slot); });
    for (const Placement* other : others) {
        const auto room = std::ranges::find_if(
            left, [&](Rect slot) { return slot.width >= other->slot.width && slot.height >= other->slot.height; });
        put(*other, room != left.end() ? std::optional(std::exchange(*room, {})) : std::nullopt);
    }
    return edit;
}

PlaceCells repacked_cells(const Project& project, PackOrder order) {
    require_free_layout(project);
    const Layout layout = planned_layout(project);
    const std::vector<RowBatch> batches = batches_of(project, order);
    int longest_side = project.settings.layout.page_size.value_or(usual_page_side);
    Size page{1, 1};
    std::size_t area = 0;
    for (const Placement& placed : layout.cells) {
        const bool is_pinned = (*project.cells)[placed.cell].pinned;
        page = covering(page, is_pinned ? placed.slot : Rect{0, 0, placed.slot.width, placed.slot.height});
        area += placed.slot.size().area();
        longest_side = std::max({longest_side, layout.pages[placed.page].width, layout.pages[placed.page].height});
    }
    for (; page.width < longest_side || page.height < longest_side;
         (page.width <= page.height ? page.width : page.height) *= 2) {
        if (page.area() >= area) {
            Repacker packer(project, layout, page);
            if (std::ranges::all_of(batches, [&](const RowBatch& batch) { return packer.add(batch, 0); })) {
                return std::move(packer.edit);
            }
        }
    }
    // The newest page is tried first, to keep the order. What not even a new one takes is left to the layout.
    Repacker packer(project, layout, page);
    int last = 0;
    for (const RowBatch& batch : batches) {
        bool is_placed = false;
        for (int number = last; number >= 0 && !is_placed; --number) {
            is_placed = packer.add(batch, number);
        }
        last += !is_placed && packer.add(batch, last + 1) ? 1 : 0;
    }
    return std::move(packer.edit);
}

}  // namespace mipwright
