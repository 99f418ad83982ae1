#include "atlas_workspace/block_list.h"

#include "base/text.h"
#include "blocks/states.h"
#include "panels/thumbnails.h"
#include "project/groups.h"
#include "widgets/widgets.h"

#include <fmt/format.h>

namespace mipwright {
namespace {

constexpr float row_pitch = FilteredRows::row_pitch;
constexpr float row_height = row_pitch - list_row_gap;
constexpr float row_picture_side = 40;
constexpr float row_text_left = 52;

void draw_cell_row(Frame& frame, AtlasState& state, const Cell& cell) {
    const glm::vec2 corner = vec(ImGui::GetCursorScreenPos());
    const float width = ImGui::GetContentRegionAvail().x - row_text_left;
    ImGui::PushID(static_cast<int>(cell.id));
    if (list_row("unused/" + cell.name, frame.selection.cells.contains(cell.id), row_height)) {
        click_cell(frame, state, cell.id);
    }
    if (is_right_clicked()) {
        open_cell_menu(frame, state, cell.id);
    }
    if (ImGui::IsItemHovered()) {
        state.next_hover.cell = cell.id;
    }
    offer_cell_drag(frame, cell.id);
    draw_cell_thumbnail(frame, {cell.id}, corner + 5.0F, row_picture_side);
    draw_text(corner + glm::vec2(row_text_left, 6), width, name_within(width, cell.name));
    draw_text(corner + glm::vec2(row_text_left, 27), width, "+ makes it a block", colour::quiet_text, Font::Small);
    ImGui::PopID();
}

std::string_view empty_list_text(const Frame& frame, BlockFilter filter, bool searches) {
    if (frame.project.blocks->empty() && filter != BlockFilter::UnusedCells) {
        return "There are no blocks. Pick a cell in the page, then press +.";
    }
    if ((filter == BlockFilter::Bleeding && !frame.project_scores.bleeding()) ||
        (filter == BlockFilter::WorstMoire && !frame.project_scores.errors())) {
        return "Measuring…";
    }
    constexpr std::array<std::string_view, block_filter_names.size()> none{
        "", "No block has lost a tile.", "Every cell is in use.", "Every block is in the grid.", "No block bleeds.",
        ""};
    return searches ? "No block has that name, ID, group or property." : name_in(none, filter);
}

}  // namespace

void BlockList::show_all() {
    choices_.search.clear();
    choices_.filter = BlockFilter::All;
}

BlockId BlockList::id_in(const Frame& frame, int row) const {
    return (*frame.project.blocks)[found_.rows()[row].index].id;
}

std::optional<int> BlockList::row_of(const Frame& frame, std::optional<BlockId> block) const {
    for (int row = 0; choices_.filter != BlockFilter::UnusedCells && row < std::ssize(found_.rows()); ++row) {
        if (id_in(frame, row) == block) {
            return row;
        }
    }
    return std::nullopt;
}

void BlockList::select_all(Frame& frame) {
    if (!frame.results.table()) {
        return;
    }
    found_.update(frame, choices_);
    if (choices_.filter == BlockFilter::UnusedCells) {
        for (const FilteredRows::Row& row : found_.rows()) {
            frame.selection.cells.insert((*frame.project.cells)[row.index].id);
        }
        return;
    }
    for (int row = 0; row < std::ssize(found_.rows()); ++row) {
        if (row == 0) {
            frame.selection.select_block(id_in(frame, row_of(frame, frame.selection.block).value_or(0)));
        }
        frame.selection.also.insert(id_in(frame, row));
    }
}

std::vector<BlockId> BlockList::shown_selection(Frame& frame) {
    std::vector<BlockId> shown;
    if (frame.results.table() && choices_.filter != BlockFilter::UnusedCells) {
        found_.update(frame, choices_);
        for (int row = 0; row < std::ssize(found_.rows()); ++row) {
            shown.push_back(id_in(frame, row));
        }
    }
    std::erase_if(shown, [&](BlockId id) { return !frame.selection.has(id); });
    return shown;
}

std::vector<BlockId> BlockList::in_shown_order(const Frame& frame, std::vector<BlockId> blocks) const {
    const auto block_of = [&](BlockId id) { return &block_with(frame.project, id); };
    std::ranges::stable_sort(
        blocks,
        [&](const Block* one, const Block* other) {
            if (one->group != other->group) {
                return is_group_before(one->group, other->group);
            }
            return choices_.sorts_by_name ? is_naturally_before(one->name, other->name) : one->id < other->id;
        },
        block_of);
    return blocks;
}

void BlockList::move_to(Frame& frame, int row) {
    if (frame.selection.also.empty()) {
        anchor_ = frame.selection.block;
    }
    const int from = ImGui::GetIO().KeyShift ? row_of(frame, anchor_).value_or(row) : row;
    frame.selection.select_block(id_in(frame, row));
    for (int between = from; between != row; between += from < row ? 1 : -1) {
        frame.selection.also.insert(id_in(frame, between));
    }
}

void BlockList::use_keys(Frame& frame, bool is_searching) {
    const bool is_typing = ImGui::GetIO().WantTextInput;
    if ((is_typing && !is_searching) || !GImGui->OpenPopupStack.empty() || found_.rows().empty() ||
        choices_.filter == BlockFilter::UnusedCells) {
        return;
    }
    const auto pressed = [](ImGuiKey key) { return ImGui::IsKeyPressed(ImGui::GetKeyIndex(key)); };
    const int count = static_cast<int>(found_.rows().size());
    const int page = std::max(static_cast<int>(ImGui::GetContentRegionAvail().y / row_pitch), 1);
    const int whole = is_typing ? 0 : count;
    for (const auto& [key, step] : {std::pair(ImGuiKey_UpArrow, -1),
                                    {ImGuiKey_DownArrow, 1},
                                    {ImGuiKey_PageUp, -page},
                                    {ImGuiKey_PageDown, page},
                                    {ImGuiKey_Home, -whole},
                                    {ImGuiKey_End, whole}}) {
        if (step != 0 && pressed(key)) {
            move_to(frame, std::clamp(row_of(frame, frame.selection.block).value_or(-1) + step, 0, count - 1));
        }
    }
    if (const int step = (pressed(ImGuiKey_RightArrow) ? 1 : 0) - (pressed(ImGuiKey_LeftArrow) ? 1 : 0);
        step != 0 && !is_typing && frame.selection.block) {
        const int faces = static_cast<int>(frame.selection.look_in(frame.project).faces.size());
        frame.selection.face = (frame.selection.face + step + faces) % faces;
    }
}

void BlockList::scroll_to_new_selection(const Frame& frame) {
    if (std::exchange(known_selection_, frame.selection.block) == frame.selection.block) {
        return;
    }
    if (const Block* block = frame.project.find_block(frame.selection.block.value_or(-1));
        block != nullptr && choices_.folded_groups.erase(block->group) > 0) {
        found_.update(frame, choices_);
    }
    if (const std::optional<int> row = row_of(frame, frame.selection.block)) {
        const float heading = found_.headings().empty() ? 0 : FilteredRows::heading_pitch;
        scroll_into_view(found_.rows()[*row].top - heading, row_height + heading);
    }
}

void BlockList::draw_block_row(Frame& frame, AtlasState& state, int row) {
    constexpr float face_side = 18;
    const auto [index, figure, top] = found_.rows()[row];
    const Block& block = (*frame.project.blocks)[index];
    const TableBlock& drawn = frame.results.table()->blocks[index];
    const glm::vec2 corner = vec(ImGui::GetCursorScreenPos());
    const float width = ImGui::GetContentRegionAvail().x;
    const bool has_figure = choices_.filter >= BlockFilter::Bleeding;
    ImGui::PushID(block.id);

    // The faces come first, so that they get the pointer before the row does, but are drawn over it.
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.ChannelsSplit(2);
    list.ChannelsSetCurrent(1);
    const bool picks_blocks = (ImGui::GetIO().KeyCtrl || ImGui::GetIO().KeyShift) && state.tool != GridTool::Assign;
    constexpr std::ptrdiff_t most_faces_shown = 6;
    const Variant& look = block.appearance->look();
    const std::ptrdiff_t faces_shown = has_figure ? 0 : std::min(std::ssize(look.faces), most_faces_shown);
    for (int face = 0; face < faces_shown; ++face) {
        const glm::vec2 at = corner + glm::vec2(row_text_left + static_cast<float>(face) * (face_side + 4), 27);
        if (picks_blocks && ImGui::GetDragDropPayload() == nullptr) {
            draw_cell_thumbnail(frame, look.faces[face], at, face_side);
            continue;
        }
        ImGui::SetCursorScreenPos(im(at));
        face_button(frame, state,
                    {block.id, look.shape->faces[face].name, std::nullopt, block.appearance->states.front().number},
                    face_side, fmt::format("block/{}/{}", block.name, block.shape().faces[face].name));
    }
    list.ChannelsSetCurrent(0);
    ImGui::SetCursorScreenPos(im(corner));
    const bool clicked =
        list_row("block/" + block.name, frame.selection.has(block.id) && frame.selection.cells.empty(), row_height);
    if (is_right_clicked()) {
        open_block_menu(frame, state, block.id);
    }
    if (ImGui::IsItemHovered() && state.next_hover.block != block.id) {
        state.next_hover = {block.id};
    }
    if (take_cell(frame, state, false, {block.id}) && !frame.selection.has(block.id)) {
        frame.selection.select_block(block.id);
    } else if (clicked && ImGui::GetIO().KeyCtrl) {
        frame.selection.toggle_block(block.id);
        anchor_ = block.id;
    } else if (clicked) {
        move_to(frame, row);
    }
    if (state.lights(block) && !ImGui::IsItemHovered()) {
        list.AddRect(ImGui::GetItemRectMin(), ImGui::GetItemRectMax(), colour::highlight, 5);
    }
    list.ChannelsMerge();

    const std::string id = std::to_string(block.id);
    const float id_width = text_width(id) + 8;
    draw_block_thumbnail(frame, drawn, corner + 5.0F, row_picture_side);
    const float name_width = width - row_text_left - id_width - 6;
    draw_text(corner + glm::vec2(row_text_left, 6), name_width, name_within(name_width, block.name),
              drawn.missing ? colour::bad : colour::text);
    draw_text(corner + glm::vec2(width - id_width, 6), id_width, id, colour::quiet_text);
    if (const std::size_t states = block.appearance->states.size(); states > 1 && !has_figure) {
        const float room = width - row_text_left - static_cast<float>(faces_shown) * (face_side + 4) - 8;
        const std::string words = text_width(counted(states, "state"), Font::Small) < room ? counted(states, "state")
                                                                                           : fmt::format("×{}", states);
        draw_text(corner + glm::vec2(width - 8 - text_width(words, Font::Small), 29), width, words, colour::quiet_text,
                  Font::Small);
    }
    if (has_figure) {
        draw_text(corner + glm::vec2(row_text_left, 27), width - row_text_left,
                  choices_.filter == BlockFilter::Bleeding ? fmt::format("bleeds from level {}", figure)
                                                           : fmt::format("error {:.1f}, {}", figure, rating_of(figure)),
                  colour::highlight, Font::Small);
    }
    ImGui::PopID();
}

void BlockList::draw_heading(Frame& frame, AtlasState& state, const FilteredRows::Heading& heading) {
    const glm::vec2 corner = vec(ImGui::GetCursorScreenPos()) + glm::vec2(4, 5);
    const float width = ImGui::GetContentRegionAvail().x;
    if (list_row("group/" + heading.group, false, FilteredRows::heading_pitch - list_row_gap) &&
        choices_.folded_groups.erase(heading.group) == 0) {
        choices_.folded_groups.insert(heading.group);
        frame.animating = true;
    }
    if (is_right_clicked()) {
        state.clicked_group = heading.group;
        state.menu_to_open = ContextMenu::Group;
    }
    const auto ids = frame.project.group_ids.find(heading.group);
    const std::string detail = ids != frame.project.group_ids.end()
                                   ? fmt::format("{}, IDs {}", heading.count, to_string(ids->second))
                                   : std::to_string(heading.count);
    const float detail_width = text_width(detail, Font::Small) + 12;
    draw_text(corner, 18, heading.is_folded ? icon::next : icon::down, colour::quiet_text);
    draw_text(corner + glm::vec2(18, 0), width - detail_width - 22, heading.group.empty() ? "No group" : heading.group,
              heading.group.empty() ? colour::quiet_text : colour::text, Font::Heading);
    draw_text(corner + glm::vec2(width - detail_width, 2), detail_width, detail, colour::quiet_text, Font::Small);
}

// Only those that are in view.
void BlockList::draw_rows(Frame& frame, AtlasState& state) {
    const float start = ImGui::GetCursorPosY();
    const float top = ImGui::GetScrollY() - row_pitch;
    const float bottom = ImGui::GetScrollY() + ImGui::GetWindowHeight();
    for (const FilteredRows::Heading& heading : found_.headings()) {
        if (heading.top > top && heading.top < bottom) {
            ImGui::SetCursorPosY(start + heading.top);
            draw_heading(frame, state, heading);
        }
    }
    const std::vector<FilteredRows::Row>& rows = found_.rows();
    for (auto row = std::ranges::upper_bound(rows, top, {}, &FilteredRows::Row::top);
         row != rows.end() && row->top < bottom; ++row) {
        ImGui::SetCursorPosY(start + row->top);
        choices_.filter == BlockFilter::UnusedCells
            ? draw_cell_row(frame, state, (*frame.project.cells)[row->index])
            : draw_block_row(frame, state, static_cast<int>(row - rows.begin()));
    }
    ImGui::SetCursorPosY(start + found_.height());
}

void BlockList::draw_header(Frame& frame, AtlasState& state) {
    constexpr float button_width = 32;
    ImGui::AlignTextToFramePadding();
    text("Blocks", colour::text, Font::Heading);
    ImGui::SameLine();
    text(std::to_string(frame.project.blocks->size()), colour::quiet_text);
    align_right(3 * button_width + 4);
    for (const Command command : {Command::AddBlock, Command::DuplicateBlock, Command::Delete}) {
        frame.command_button(command, true, button_width);
        ImGui::SameLine(0, 2);
    }
    ImGui::NewLine();

    Button ids = button_for(Command::ShowIds);
    ids.label = "IDs";
    ImGui::SetNextItemWidth(-width_of(ids) - 2);
    choice("filter", block_filter_names, choices_.filter);
    ImGui::SameLine(0, 2);
    toggle(ids, state.shows_ids);
}

void BlockList::draw(Frame& frame, AtlasState& state) {
    draw_header(frame, state);
    if (std::exchange(focus_search_, false)) {
        ImGui::SetKeyboardFocusHere();
    }
    constexpr float sort_width = 44;
    ImGui::SetNextItemWidth(-sort_width - 2);
    text_field("search", choices_.search, "Search");
    tooltip("Finds names, IDs, groups and properties");
    const bool is_searching = ImGui::IsItemActive();
    ImGui::SameLine(0, 2);
    if (toggle({.label = "A-Z", .tip = "Sort by name instead of by ID", .width = sort_width}, choices_.sorts_by_name)) {
        known_selection_.reset();
    }
    if (!frame.results.table()) {
        return;
    }
    const bool lists_blocks = choices_.filter != BlockFilter::UnusedCells;
    // Otherwise the keys and the inspector would act on blocks that are out of sight.
    if (found_.update(frame, choices_) && lists_blocks && !found_.rows().empty()) {
        const std::optional<int> row = row_of(frame, frame.selection.block);
        if (!row || !frame.selection.also.empty()) {
            frame.selection.select_block(id_in(frame, row.value_or(0)));
        }
        known_selection_.reset();
    }
    if (found_.height() == 0) {
        wrapped_text(empty_list_text(frame, choices_.filter, !choices_.search.empty()));
    }
    use_keys(frame, is_searching);
    scrolling_rows("rows", 0, [&] {
        scroll_to_new_selection(frame);
        draw_rows(frame, state);
    });
}

}  // namespace mipwright
