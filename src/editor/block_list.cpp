#include "block_list.h"

#include "base/text.h"
#include "thumbnails.h"

#include <fmt/core.h>

#include <algorithm>

namespace mipwright {
namespace {

constexpr float row_height = 50;
constexpr float row_pitch = row_height + list_row_gap;

void draw_row(Frame& frame, AtlasState& state, int index) {
    constexpr float thumbnail_side = 40;
    constexpr float face_side = 18;
    constexpr float text_left = 52;
    const Block& block = (*frame.project.blocks)[index];
    const TableBlock& drawn = frame.results.table()->blocks[index];
    const glm::vec2 corner = vec(ImGui::GetCursorScreenPos());
    const float width = ImGui::GetContentRegionAvail().x;
    const auto face_corner = [&](int face) {
        return corner + glm::vec2(text_left + static_cast<float>(face) * (face_side + 4), 27);
    };
    ImGui::PushID(block.id);

    // The faces come first, so that they get the pointer before the row does, but are drawn over it.
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.ChannelsSplit(2);
    list.ChannelsSetCurrent(1);
    for (int face = 0; face < std::ssize(block.faces); ++face) {
        ImGui::SetCursorScreenPos(im(face_corner(face)));
        face_button(frame, state, block, face, face_side,
                    fmt::format("block/{}/{}", block.name, block.shape->faces[face].name));
    }
    list.ChannelsSetCurrent(0);
    ImGui::SetCursorScreenPos(im(corner));
    const bool clicked = list_row("block/" + block.name, frame.selection.block == block.id, row_height);
    if (ImGui::IsItemHovered() && state.next_hover.block != block.id) {
        state.next_hover = {block.id};
    }
    if (take_cell(frame, state, false, block.id, std::nullopt) || clicked) {
        frame.selection.select_block(block.id);
    }
    if (state.lights(block) && !ImGui::IsItemHovered()) {
        list.AddRect(ImGui::GetItemRectMin(), ImGui::GetItemRectMax(), colour::highlight, 5);
    }
    list.ChannelsMerge();

    const std::string id = std::to_string(block.id);
    const float id_width = text_width(id) + 8;
    draw_block_thumbnail(frame, drawn, corner + 5.0F, thumbnail_side);
    draw_text(corner + glm::vec2(text_left, 6), width - text_left - id_width - 6, block.name,
              drawn.missing ? colour::bad : colour::text);
    draw_text(corner + glm::vec2(width - id_width, 6), id_width, id, colour::quiet_text);
    ImGui::PopID();
}

}  // namespace

void BlockList::filter(const Project& project) {
    if (project.blocks.is(filtered_blocks_) && search_ == filtered_search_) {
        return;
    }
    filtered_blocks_ = project.blocks;
    filtered_search_ = search_;
    const std::string wanted = lower_case(trimmed(search_));
    matches_.clear();
    for (int index = 0; index < std::ssize(*project.blocks); ++index) {
        const Block& block = (*project.blocks)[index];
        if (lower_case(block.name).find(wanted) != std::string::npos || parse_integer(wanted) == block.id) {
            matches_.push_back(index);
        }
    }
}

std::optional<std::ptrdiff_t> BlockList::selected_row(const Frame& frame) const {
    const auto row = std::ranges::find_if(
        matches_, [&](int index) { return (*frame.project.blocks)[index].id == frame.selection.block; });
    return row != matches_.end() ? std::optional(row - matches_.begin()) : std::nullopt;
}

void BlockList::scroll_to_new_selection(const Frame& frame) {
    if (std::exchange(known_selection_, frame.selection.block) == frame.selection.block) {
        return;
    }
    if (const std::optional<std::ptrdiff_t> row = selected_row(frame)) {
        scroll_into_view(static_cast<float>(*row) * row_pitch, row_height);
    }
}

void BlockList::draw(Frame& frame, AtlasState& state) {
    constexpr float button_width = 32;
    ImGui::AlignTextToFramePadding();
    text("Blocks", colour::text, Font::Heading);
    ImGui::SameLine();
    text(std::to_string(frame.project.blocks->size()), colour::quiet_text);
    align_right(3 * button_width + 4);
    for (const Command command : {Command::AddBlock, Command::DuplicateBlock, Command::DeleteBlock}) {
        frame.command_button(command, true, button_width);
        ImGui::SameLine(0, 2);
    }
    ImGui::NewLine();

    if (std::exchange(focus_search_, false)) {
        ImGui::SetKeyboardFocusHere();
    }
    ImGui::SetNextItemWidth(-FLT_MIN);
    ImGui::InputTextWithHint("##search", "Search by name or ID", &search_, ImGuiInputTextFlags_AutoSelectAll);
    mark_last_item("search");
    if (!frame.results.table()) {
        return;
    }
    const bool new_search = search_ != filtered_search_;
    filter(frame.project);
    // Otherwise the keys and the inspector would act on a block that is out of sight.
    if (new_search && !matches_.empty() && !selected_row(frame)) {
        frame.selection.select_block((*frame.project.blocks)[matches_.front()].id);
    }

    if (matches_.empty()) {
        wrapped_text(frame.project.blocks->empty() ? "There are no blocks. Pick a cell in the page, then press +."
                                                   : "No block has that name or ID.");
    }
    scrolling_rows("rows", 0, [&] {
        scroll_to_new_selection(frame);
        ImGuiListClipper visible;
        visible.Begin(static_cast<int>(matches_.size()), row_pitch);
        while (visible.Step()) {
            for (int row = visible.DisplayStart; row < visible.DisplayEnd; ++row) {
                draw_row(frame, state, matches_[row]);
            }
        }
    });
}

}  // namespace mipwright
