#include "atlas_workspace/id_map.h"

#include "base/text.h"
#include "dialogs/dialogs.h"
#include "panels/panes.h"
#include "panels/thumbnails.h"
#include "widgets/landmarks.h"
#include "widgets/widgets.h"

#include <fmt/format.h>

namespace mipwright {
namespace {

constexpr int ids_in_a_row = 10;
constexpr float id_row_height = 58;
constexpr const char* block_payload = "block";

void take_dropped_block(Frame& frame, BlockId id) {
    if (!ImGui::BeginDragDropTarget()) {
        return;
    }
    if (const ImGuiPayload* dropped = ImGui::AcceptDragDropPayload(block_payload)) {
        const BlockId from = *static_cast<const BlockId*>(dropped->Data);
        RenumberBlocks edit{{{from, id}}};
        if (frame.project.find_block(id) != nullptr) {
            edit.new_ids[id] = from;
        }
        frame.dialogs.open(renumber_dialog(edit));
    }
    ImGui::EndDragDropTarget();
}

void take_dropped_cell(Frame& frame, BlockId id) {
    if (const std::optional<CellId> cell = dropped_cell()) {
        const AddBlock edit{*cell, id, group_owning(frame.project, id)};
        if (frame.project.retired_ids.contains(id)) {
            frame.dialogs.open(edit_dialog(
                "Use a retired ID",
                fmt::format("A block once had the ID {}. Saved worlds that hold it will show the new block there.", id),
                "Use it", edit));
        } else {
            frame.edit(edit);
        }
    }
}

void use_block_tile(Frame& frame, AtlasState& state, const Block& block, bool clicked) {
    if (is_right_clicked()) {
        open_block_menu(frame, state, block.id);
    }
    if (ImGui::IsItemHovered()) {
        state.next_hover = {block.id};
    }
    if (clicked && ImGui::GetIO().KeyCtrl) {
        frame.selection.toggle_block(block.id);
    } else if (clicked) {
        const BlockId from = ImGui::GetIO().KeyShift ? frame.selection.block.value_or(block.id) : block.id;
        frame.selection.select_block(block.id);
        for (const Block& other : *frame.project.blocks) {
            if (other.id != block.id && other.id >= std::min(from, block.id) && other.id <= std::max(from, block.id)) {
                frame.selection.also.insert(other.id);
            }
        }
    }
    if (ImGui::BeginDragDropSource()) {
        ImGui::SetDragDropPayload(block_payload, &block.id, sizeof block.id);
        text(fmt::format("{}\nDrop on a block to swap, or on a free ID", block.name));
        ImGui::EndDragDropSource();
    }
}

void draw_id_tile(Frame& frame, AtlasState& state, BlockId id, glm::vec2 size) {
    const Block* block = frame.project.find_block(id);
    const bool is_retired = block == nullptr && frame.project.retired_ids.contains(id);
    const glm::vec2 corner = vec(ImGui::GetCursorScreenPos());
    const std::string owner = group_owning(frame.project, id);
    ImGui::PushID(id);
    const bool clicked = ImGui::InvisibleButton("id", im(size));
    mark_last_item(fmt::format("id/{}", id));
    tooltip(block != nullptr ? block->name
                             : (is_retired ? "Retired: a block once had it, so no new one gets it"
                                           : (owner.empty() ? "Free" : "Free, for the group " + owner)));
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const std::string number = std::to_string(id);
    if (block != nullptr) {
        use_block_tile(frame, state, *block, clicked);
        list.AddRectFilled(im(corner), im(corner + size), frame.selection.has(id) ? colour::accent : colour::control,
                           5);
        const BlockTable& table = *frame.results.table();
        constexpr float side = 36;
        draw_block_thumbnail(frame, table.blocks[table.index_of(id).value()],
                             corner + glm::vec2((size.x - side) / 2, 2), side);
    } else if (is_retired) {
        list.AddRectFilled(im(corner), im(corner + size), colour::with_alpha(colour::bad, 40), 5);
        draw_text(corner + glm::vec2((size.x - text_width(icon::close)) / 2, 12), size.x, icon::close, colour::bad);
    } else {
        list.AddRect(im(corner), im(corner + size), owner.empty() ? colour::control : colour::accent, 5);
    }
    draw_text(corner + glm::vec2(std::max(size.x - text_width(number, Font::Small), 0.0F) / 2, size.y - 17), size.x,
              number, block != nullptr ? colour::text : colour::quiet_text, Font::Small);
    take_dropped_block(frame, id);
    block != nullptr ? static_cast<void>(take_cell(frame, state, false, {id})) : take_dropped_cell(frame, id);
    ImGui::PopID();
}

}  // namespace

void IdMap::find_rows(const Project& project) {
    std::set<int> numbers{0};
    const auto show_around = [&](BlockId id) {
        numbers.insert(id / ids_in_a_row);
        numbers.insert(std::min(id / ids_in_a_row + 1, max_block_id / ids_in_a_row));
    };
    for (const Block& block : *project.blocks) {
        show_around(block.id);
    }
    std::ranges::for_each(project.retired_ids, show_around);
    for (const auto& group : project.group_ids) {
        show_around(group.second.first);
    }
    rows_.clear();
    BlockId next = 0;
    for (const int number : numbers) {
        if (const int skipped = number * ids_in_a_row - next; skipped > 0) {
            rows_.push_back({next, skipped > ids_in_a_row ? skipped : 0});
        }
        rows_.push_back({number * ids_in_a_row});
        next = (number + 1) * ids_in_a_row;
    }
}

void IdMap::draw_toolbar(Frame& frame, AtlasState& state, const BlockList& list) {
    const std::size_t count = frame.selection.block ? frame.selection.also.size() + 1 : 0;
    ImGui::AlignTextToFramePadding();
    text(fmt::format("Number {} from", counted(count, "block")), colour::quiet_text);
    ImGui::SameLine();
    ImGui::SetNextItemWidth(84);
    ImGui::InputInt("##first", &first_new_id_, 0);
    first_new_id_ = std::clamp(first_new_id_, 0, max_block_id);
    mark_last_item("First new ID");
    ImGui::SameLine(0, 2);
    if (button({.label = "Renumber…",
                .tip = "Give the selected blocks IDs in a row, in the order of the list",
                .enabled = count > 0})) {
        RenumberBlocks edit;
        for (const BlockId id : list.in_shown_order(frame, frame.selection.blocks())) {
            edit.new_ids.emplace(id, first_new_id_ + static_cast<int>(edit.new_ids.size()));
        }
        frame.dialogs.open(renumber_dialog(edit));
    }
    const Button back{
        .icon = icon::close, .label = "Close the ID map", .tip = "Back to the grid (I)", .icon_only = true};
    align_right(width_of(button_for(Command::ImportIds)) + width_of(back) + 2);
    frame.command_button(Command::ImportIds);
    ImGui::SameLine(0, 2);
    state.shows_ids = !button(back);
}

void IdMap::draw(Frame& frame, AtlasState& state) {
    constexpr float gap = 3;
    frame.hint = "Drag a block onto another to swap their IDs, or onto a free one. Drag a cell onto a free ID to make "
                 "a block there.";
    if (!frame.results.table()) {
        return;
    }
    if (rows_.empty() || !blocks_.is(frame.project.blocks) || group_ids_ != frame.project.group_ids) {
        group_ids_ = frame.project.group_ids;
        blocks_ = frame.project.blocks;
        find_rows(frame.project);
    }
    pane("ids", {0, 0}, [&] {
        text(fmt::format("{} used, {} retired. The next new block gets {}.", blocks_->size(),
                         frame.project.retired_ids.size(), next_block_id(frame.project)),
             colour::quiet_text);
        scrolling_rows("id rows", 0, [&] {
            const float pitch = std::floor(ImGui::GetContentRegionAvail().x / ids_in_a_row);
            if (std::exchange(known_selection_, frame.selection.block) != frame.selection.block) {
                const auto after = std::ranges::upper_bound(rows_, known_selection_.value_or(0), {}, &Row::first);
                scroll_into_view(static_cast<float>(after - rows_.begin() - 1) * (id_row_height + list_row_gap),
                                 id_row_height);
            }
            visible_rows(rows_.size(), id_row_height + list_row_gap, [&](int index) {
                const Row& row = rows_[index];
                if (row.folded > 0) {
                    draw_text(vec(ImGui::GetCursorScreenPos()) + glm::vec2(8, 20), pitch * ids_in_a_row,
                              fmt::format("{} to {} are free", row.first, row.first + row.folded - 1),
                              colour::quiet_text);
                }
                for (BlockId id = row.first; row.folded == 0 && id < row.first + ids_in_a_row && id <= max_block_id;
                     ++id) {
                    draw_id_tile(frame, state, id, {pitch - gap, id_row_height - gap + list_row_gap});
                    ImGui::SameLine(0, gap);
                }
                ImGui::Dummy({0, id_row_height});
            });
        });
    });
}

}  // namespace mipwright
