#include "atlas_workspace/atlas_workspace.h"

#include "atlas_tabs.h"
#include "blocks/joins.h"
#include "dialogs/dialogs.h"
#include "panels/setting_widgets.h"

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

// The cell last picked in the page, or else that of the selected face.
CellId AtlasWorkspace::cell_in_hand(const Frame& frame) const {
    const Block* block = frame.selection.block ? frame.project.find_block(*frame.selection.block) : nullptr;
    if (state_.picked_cell) {
        return *state_.picked_cell;
    }
    return block != nullptr ? frame.selection.face_in(frame.project).cell : frame.project.cells->front().id;
}

void AtlasWorkspace::choose_tool(GridTool tool, const Frame& frame) {
    state_.tool = tool;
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
    case Command::AddBlock:
        frame.edit(AddBlock{cell_in_hand(frame)});
        list_.show_all();
        tab_ = Tab::Block;
        break;
    case Command::DuplicateBlock:
        frame.edit(DuplicateBlock{frame.selection.block.value()});
        break;
    case Command::DeleteBlock:
        if (const std::vector<BlockId> shown = list_.shown_selection(frame); !shown.empty()) {
            frame.edit(DeleteBlocks{shown});
        }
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
    case Command::FindBlock:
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

// Only for a tile that was once there: a pack may name textures that it never had.
void AtlasWorkspace::offer_to_join(Frame& frame) {
    const auto gone = std::ranges::find_if(*frame.project.cells, [&](const Cell& cell) {
        return cell.art.gone && (cell.fingerprint || cell.lost) && !dismissed_cells_.contains(cell.id);
    });
    if (gone == frame.project.cells->end() || !frame.waiting_changes.empty()) {
        return;
    }
    const BannerAnswer answer =
        draw_banner(fmt::format("The tile \"{}\" is gone.", gone->name), "Replace with a tile…");
    if (answer == BannerAnswer::Remedy) {
        frame.dialogs.open(join_dialog(frame.project, gone->id));
    } else if (answer == BannerAnswer::Dismiss) {
        dismissed_cells_.insert(gone->id);
    }
}

void AtlasWorkspace::draw_view(Frame& frame) {
    if (!frame.waiting_changes.empty() && frame.waiting_changes != dismissed_changes_) {
        const BannerAnswer answer = draw_banner("The sources have changed: " + frame.waiting_changes, "Sync now");
        if (answer == BannerAnswer::Remedy) {
            frame.commands.push_back(Command::Sync);
        } else if (answer == BannerAnswer::Dismiss) {
            dismissed_changes_ = frame.waiting_changes;
        }
    }
    offer_to_join(frame);
    if (state_.shows_ids) {
        ids_.draw(frame, state_);
    } else {
        grid_.draw(frame, state_);
    }
}

void AtlasWorkspace::draw_right_panes(Frame& frame) {
    const float tabs_height = std::clamp(std::floor(ImGui::GetContentRegionAvail().y * 0.56F), 276.0F, 560.0F);
    toolbar("page header", [&] { page_.draw_header(frame); });
    bare_pane("page", {0, -tabs_height - pane_gap}, [&] { page_.draw(frame, state_); });
    pane("tabs", {0, 0}, [&] {
        int tab = static_cast<int>(tab_);
        segments(
            std::array{
                Button{.label = "Block", .tip = "The selected block"},
                Button{.label = "States", .tip = "Its states, such as facing or lit, and how it joins its neighbours"},
                Button{.label = "Boxes", .tip = "The sizes of its boxes, and the parts of cells that they show"},
                Button{.label = "Layout", .tip = "How cells are kept from bleeding into each other"},
                Button{.label = "Sampler", .tip = "How the game reads the atlas"},
                Button{.label = "Sources", .tip = "Where the cells come from, and the tints that they brought"}},
            tab, ImGui::GetContentRegionAvail().x);
        tab_ = static_cast<Tab>(tab);
        ImGui::Dummy({0, 0});
        ImGui::BeginChild(tab + 1);
        if (tab_ == Tab::Block) {
            inspector_.draw(frame, state_);
        } else if (tab_ == Tab::States) {
            states_.draw(frame, state_);
        } else if (tab_ == Tab::Boxes) {
            boxes_.draw(frame, state_);
        } else if (tab_ == Tab::Layout) {
            draw_layout_tab(frame);
        } else if (tab_ == Tab::Sampler) {
            draw_project_settings(frame, SettingGroup::Sampler);
        } else {
            draw_sources_tab(frame);
            tints_.draw(frame);
        }
        ImGui::EndChild();
    });
}

void AtlasWorkspace::draw(Frame& frame) {
    const bool dialog_open = ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup);
    if (key_pressed(ImGuiKey_Escape) && !ImGui::GetIO().WantTextInput && !dialog_open) {
        state_.tool = GridTool::Select;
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
                 .tools = [&] { state_.shows_ids ? ids_.draw_toolbar(frame, state_) : draw_toolbar(frame); },
                 .view = [&] { draw_view(frame); },
                 .right = [&] { draw_right_panes(frame); }});
    inspector_.finish_typing(frame);
    states_.finish_typing(frame);
    frame.animating = frame.animating || std::exchange(state_.hover, state_.next_hover) != state_.next_hover;
}

}  // namespace mipwright
