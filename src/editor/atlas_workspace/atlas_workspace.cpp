#include "atlas_workspace/atlas_workspace.h"

#include "atlas_tabs.h"
#include "blocks/joins.h"
#include "cell_commands.h"
#include "context_menus.h"
#include "dialogs/dialogs.h"
#include "panels/subject_settings.h"

#include <fmt/core.h>

#include <algorithm>

namespace mipwright {
namespace {

constexpr std::array tool_commands{Command::SelectTool, Command::PaintTool, Command::TurnTool,
                                   Command::EraseTool,  Command::FillTool,  Command::AssignTool};

// It passes over those that differ only in what the neighbours choose.
StateNumber next_state(const Frame& frame) {
    const Appearance& appearance = *block_with(frame.project, frame.selection.block.value()).appearance;
    const std::size_t count = appearance.states.size();
    const std::vector<JoinKey> keys = appearance.joins ? join_keys(appearance) : std::vector<JoinKey>();
    const std::size_t own = appearance.index_of(frame.selection.state);
    for (std::size_t step = 1; step < count; ++step) {
        const std::size_t next = (own + step) % count;
        if (keys.empty() || (keys[next].mask == 0 && keys[next].family != keys[own].family)) {
            return appearance.states[next].number;
        }
    }
    return frame.selection.state;
}

}  // namespace

// The cell that is selected or was last picked, or else that of the selected face.
CellId AtlasWorkspace::cell_in_hand(const Frame& frame) const {
    const Block* block = frame.selection.block ? frame.project.find_block(*frame.selection.block) : nullptr;
    if (!frame.selection.cells.empty()) {
        return *frame.selection.cells.begin();
    }
    if (state_.picked_cell) {
        return *state_.picked_cell;
    }
    return block != nullptr ? frame.selection.face_in(frame.project).cell : frame.project.cells->front().id;
}

void AtlasWorkspace::choose_tool(GridTool tool, const Frame& frame) {
    state_.tool = tool;
    if (tool != GridTool::Select && std::exchange(state_.has_large_page, false)) {
        grid_.frame_everything();
    }
    state_.shows_ids = false;
    if (tool == GridTool::Assign) {
        state_.picked_cell = cell_in_hand(frame);
    }
}

void AtlasWorkspace::run(Command command, Frame& frame) {
    if (const auto* tool = std::ranges::find(tool_commands, command); tool != tool_commands.end()) {
        choose_tool(static_cast<GridTool>(tool - tool_commands.begin()), frame);
    }
    switch (command) {
    case Command::FillWithPage:
        state_.has_large_page = !state_.has_large_page;
        choose_tool(GridTool::Select, frame);
        grid_.frame_everything();
        page_.fit();
        break;
    case Command::CombineBlocks:
        frame.edit(CombineBlocks{frame.selection.blocks()});
        break;
    case Command::NextState:
        choose_state(frame, state_, next_state(frame));
        break;
    case Command::RenameBlock:
        tab_ = Tab::Block;
        inspector_.focus_name();
        break;
    case Command::Find:
        list_.focus_search();
        break;
    case Command::SelectAll:
        list_.select_all(frame);
        break;
    case Command::ShowBlock:
        list_.show_all();
        tab_ = Tab::Block;
        break;
    case Command::ShowLayout:
        tab_ = Tab::Layout;
        break;
    case Command::ShowSources:
        tab_ = Tab::Sources;
        break;
    case Command::ShowIds:
        state_.shows_ids = !state_.shows_ids;
        break;
    case Command::Play:
        state_.plays = !state_.plays;
        break;
    case Command::Terrain:
        state_.shows_ids = false;
        terrain_->blocks = frame.selection.blocks();
        frame.dialogs.open(terrain_dialog(terrain_));
        break;
    case Command::ShowEveryBlock:
        frame.edit(ShowEveryBlock{});
        grid_.frame_everything();
        break;
    case Command::ClearGrid:
        frame.edit(ClearGrid{});
        break;
    case Command::Frame:
        grid_.frame_everything();
        page_.fit();
        break;
    default:
        run_block_command(command, frame);
        run_cell_command(command, frame);
    }
}

void AtlasWorkspace::run_block_command(Command command, Frame& frame) {
    switch (command) {
    case Command::AddBlock: {
        const Block* beside = frame.project.find_block(frame.selection.block.value_or(-1));
        frame.edit(AddBlock{.cell = cell_in_hand(frame), .group = beside != nullptr ? beside->group : ""});
        list_.show_all();
        tab_ = Tab::Block;
        break;
    }
    case Command::DuplicateBlock:
        frame.edit(DuplicateBlock{frame.selection.block.value()});
        break;
    case Command::Delete:
        if (!frame.selection.cells.empty()) {
            remove_cells(frame, RemoveCells{frame.selection.cells});
        } else if (const std::vector<BlockId> shown = list_.shown_selection(frame); !shown.empty()) {
            frame.edit(DeleteBlocks{shown});
        }
        break;
    case Command::GroupBlocks:
        frame.dialogs.open(group_dialog(frame.project, "", frame.selection.blocks()));
        break;
    case Command::CopyBlocks:
        state_.copied = {.cells = frame.project.cells};
        for (const BlockId id : list_.in_shown_order(frame, frame.selection.blocks())) {
            state_.copied.blocks.push_back(block_with(frame.project, id));
        }
        break;
    case Command::PasteBlocks:
    case Command::PasteFaces:
        if (state_.copied.blocks.empty()) {
            frame.refusals.push_back(warning({}, "there is nothing to paste", "copy a block first, with Ctrl+C"));
        } else {
            frame.edit(command == Command::PasteBlocks ? Edit(PasteBlocks{state_.copied})
                                                       : PasteFaces{state_.copied, frame.selection.blocks()});
        }
        break;
    default:
        break;
    }
}

void AtlasWorkspace::draw_toolbar(Frame& frame) {
    std::vector<Button> tools;
    for (const Command command : tool_commands) {
        tools.push_back(button_for(command));
        tools.back().enabled = frame.allows(command);
    }
    if (int tool = static_cast<int>(state_.tool); segments(tools, tool)) {
        choose_tool(static_cast<GridTool>(tool), frame);
    }
    constexpr float icon_width = 34;
    align_right(3 * icon_width + 4);
    frame.command_button(Command::Terrain, true, icon_width);
    ImGui::SameLine(0, 2);
    Button play = button_for(Command::Play);
    play.icon = state_.plays ? icon::pause : icon::play;
    play.icon_only = true;
    play.width = icon_width;
    state_.plays = state_.plays != button(play);
    ImGui::SameLine(0, 2);
    frame.command_button(Command::Frame, true, icon_width);
}

void AtlasWorkspace::draw_tools(Frame& frame) {
    if (state_.shows_ids) {
        ids_.draw_toolbar(frame, state_, list_);
    } else if (state_.has_large_page) {
        page_.draw_header(frame, state_);
    } else {
        draw_toolbar(frame);
    }
}

void AtlasWorkspace::draw_view(Frame& frame) {
    offers_.draw(frame);
    if (state_.shows_ids) {
        ids_.draw(frame, state_);
    } else if (state_.has_large_page) {
        page_.draw(frame, state_);
    } else {
        grid_.draw(frame, state_);
    }
}

// The upper row is about the whole atlas, and the lower about the selected block.
void AtlasWorkspace::draw_tab_choice() {
    static constexpr std::array tabs{
        Button{.label = "Block", .tip = "The selected block"},
        Button{.label = "Cell", .tip = "The selected face's cell: its file, its layers and its animation"},
        Button{.label = "States", .tip = "Its states, such as facing or lit, and how it joins its neighbours"},
        Button{.label = "Boxes", .tip = "The sizes of its boxes, and the parts of cells that they show"},
        Button{.label = "Properties", .tip = "Its group, and values for the game"},
        Button{.label = "Layout", .tip = "How cells are kept from bleeding into each other"},
        Button{.label = "Sampler", .tip = "How the game reads the atlas"},
        Button{.label = "Sources", .tip = "Where the cells come from, and the tints that they brought"}};
    constexpr int block_tabs = static_cast<int>(Tab::Layout);
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {2, 2});
    for (const auto& [first, row] :
         {std::pair<int, std::span<const Button>>(block_tabs, std::span(tabs).subspan(block_tabs)),
          {0, std::span(tabs).first(block_tabs)}}) {
        if (int tab = static_cast<int>(tab_) - first; segments(row, tab, ImGui::GetContentRegionAvail().x)) {
            tab_ = static_cast<Tab>(first + tab);
        }
    }
    ImGui::PopStyleVar();
}

void AtlasWorkspace::draw_tab(Frame& frame) {
    switch (tab_) {
    case Tab::Block:
        inspector_.draw(frame, state_);
        break;
    case Tab::Cell:
        cells_.draw(frame, state_);
        break;
    case Tab::States:
        states_.draw(frame, state_);
        break;
    case Tab::Boxes:
        boxes_.draw(frame, state_);
        break;
    case Tab::Properties:
        inspector_.draw_properties(frame);
        break;
    case Tab::Layout:
        draw_layout_tab(frame);
        break;
    case Tab::Sampler:
        draw_project_settings(frame, SettingGroup::Sampler);
        break;
    case Tab::Sources:
        draw_sources_tab(frame, state_);
        tints_.draw(frame);
        break;
    }
}

void AtlasWorkspace::draw_right_panes(Frame& frame) {
    const float tabs_height = std::clamp(std::floor(ImGui::GetContentRegionAvail().y * 0.56F), 276.0F, 560.0F) + 30;
    const bool shows_grid = state_.has_large_page && !state_.shows_ids;
    if (!shows_grid) {
        toolbar("page header", [&] { page_.draw_header(frame, state_); });
    }
    bare_pane("page", {0, -tabs_height - pane_gap},
              [&] { shows_grid ? grid_.draw(frame, state_) : page_.draw(frame, state_); });
    pane("tabs", {0, 0}, [&] {
        draw_tab_choice();
        ImGui::Dummy({0, 0});
        ImGui::BeginChild(static_cast<ImGuiID>(tab_) + 1);
        draw_tab(frame);
        ImGui::EndChild();
    });
}

void AtlasWorkspace::draw(Frame& frame) {
    const bool dialog_open = ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup);
    if (key_pressed(ImGuiKey_Escape) && !ImGui::GetIO().WantTextInput && !dialog_open) {
        state_.tool = GridTool::Select;
        frame.selection.cells.clear();
    }
    // An undo can take away the cell that is in hand.
    if (state_.picked_cell && frame.project.find_cell(*state_.picked_cell) == nullptr) {
        state_.picked_cell.reset();
        state_.tool = GridTool::Select;
    }
    frame.hint = GridTools::hint_for(state_.tool);

    state_.marks_bleeding = tab_ == Tab::Layout;
    state_.next_hover = {};
    const float width = ImGui::GetContentRegionAvail().x;
    three_panes(frame, {std::max(244.0F, width * 0.15F), width * 0.28F},
                {.left = [&] { list_.draw(frame, state_); },
                 .tools = [&] { draw_tools(frame); },
                 .view = [&] { draw_view(frame); },
                 .right = [&] { draw_right_panes(frame); }});
    draw_context_menus(frame, state_, list_);
    inspector_.finish_typing(frame);
    states_.finish_typing(frame);
    frame.animating = frame.animating || std::exchange(state_.hover, state_.next_hover) != state_.next_hover;
}

}  // namespace mipwright
