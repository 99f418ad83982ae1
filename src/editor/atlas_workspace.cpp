#include "atlas_workspace.h"

#include "base/text.h"
#include "setting_widgets.h"

#include <fmt/core.h>

#include <algorithm>

namespace mipwright {
namespace {

constexpr std::array tool_commands{Command::SelectTool, Command::PaintTool, Command::TurnTool,
                                   Command::EraseTool,  Command::FillTool,  Command::AssignTool};

void draw_page_header(const Frame& frame) {
    ImGui::AlignTextToFramePadding();
    text("Page", colour::text, Font::Heading);
    if (const BlockTable* table = frame.results.table().get()) {
        const Texture& page = *table->pages.front().texture;
        ImGui::SameLine();
        text(fmt::format("{}×{}, {}, {}", page.size().width, page.size().height, counted(table->cells.size(), "cell"),
                         byte_count(page.byte_size())),
             colour::quiet_text);
    }
}

void draw_layout_settings(Frame& frame) {
    if (frame.project.keeps_layout()) {
        draw_project_settings(frame, SettingGroup::Layout, {"gutter"});
    } else {
        draw_project_settings(frame, SettingGroup::Layout);
    }
    const BlockTable* table = frame.results.table().get();
    if (table == nullptr) {
        return;
    }
    const TablePage& page = table->pages.front();
    wrapped_text(frame.project.keeps_layout()
                     ? "The page is the sheet, texel for texel, so there is no gutter."
                     : fmt::format("With their gutters the cells take {:.1f} times their own area.",
                                   gutter_cost(frame.results.atlas()->layout)));
    wrapped_text(fmt::format(
        "Bilinear sampling reads no neighbour in {} of {}. With this sampler the game may use levels up to {}.",
        page.safe_levels, counted(page.texture->levels.size(), "level"), table->sampler.max_lod));
    for (const std::string& warning : table->warnings) {
        wrapped_text(warning, colour::highlight);
    }
}

}  // namespace

// The cell last picked in the page, or else that of the selected face.
CellId AtlasWorkspace::cell_in_hand(const Frame& frame) const {
    const Block* block = frame.selection.block ? frame.project.find_block(*frame.selection.block) : nullptr;
    if (state_.picked_cell) {
        return *state_.picked_cell;
    }
    return block != nullptr ? block->faces.at(frame.selection.face) : frame.project.cells->front().id;
}

void AtlasWorkspace::choose_tool(GridTool tool, const Frame& frame) {
    state_.tool = tool;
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
        frame.edit(DeleteBlock{frame.selection.block.value()});
        break;
    case Command::RenameBlock:
        tab_ = Tab::Block;
        inspector_.focus_name();
        break;
    case Command::FindBlock:
        list_.focus_search();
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
    align_right(34);
    frame.command_button(Command::Frame, true, 34);
}

void AtlasWorkspace::draw_right_panes(Frame& frame) {
    constexpr float tabs_height = 276;
    toolbar("page header", [&] { draw_page_header(frame); });
    bare_pane("page", {0, -tabs_height - pane_gap}, [&] { page_.draw(frame, state_); });
    pane("tabs", {0, 0}, [&] {
        int tab = static_cast<int>(tab_);
        segments(std::array{Button{.label = "Block", .tip = "The selected block"},
                            Button{.label = "Layout", .tip = "How cells are kept from bleeding into each other"},
                            Button{.label = "Sampler", .tip = "How the game reads the atlas"}},
                 tab, ImGui::GetContentRegionAvail().x);
        tab_ = static_cast<Tab>(tab);
        ImGui::Dummy({0, 0});
        if (tab_ == Tab::Block) {
            inspector_.draw(frame, state_);
        } else if (tab_ == Tab::Layout) {
            draw_layout_settings(frame);
        } else {
            draw_project_settings(frame, SettingGroup::Sampler);
        }
    });
}

void AtlasWorkspace::draw(Frame& frame) {
    if (widths_.left == 0) {
        const float width = ImGui::GetContentRegionAvail().x;
        widths_ = {std::max(244.0F, width * 0.15F), width * 0.28F};
    }
    const bool dialog_open = ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup);
    if (key_pressed(ImGuiKey_Escape) && !ImGui::GetIO().WantTextInput && !dialog_open) {
        state_.tool = GridTool::Select;
    }
    frame.hint = GridTools::hint_for(state_.tool);

    state_.next_hover = {};
    three_panes(widths_, {.left = [&] { list_.draw(frame, state_); },
                          .tools = [&] { draw_toolbar(frame); },
                          .view = [&] { grid_.draw(frame, state_); },
                          .right = [&] { draw_right_panes(frame); }});
    inspector_.finish_typing(frame);
    frame.animating = frame.animating || std::exchange(state_.hover, state_.next_hover) != state_.next_hover;
}

}  // namespace mipwright
