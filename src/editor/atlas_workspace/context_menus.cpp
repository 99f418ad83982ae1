#include "context_menus.h"

#include "dialogs/dialogs.h"

#include <fmt/core.h>

#include <algorithm>

namespace mipwright {
namespace {

void draw_command_items(Frame& frame, std::initializer_list<Command> commands) {
    for (const Command command : commands) {
        frame.command_item(command);
    }
}

void draw_block_menu(Frame& frame, const AtlasState& state) {
    draw_command_items(frame, {Command::RenameBlock, Command::DuplicateBlock, Command::CombineBlocks});
    ImGui::Separator();
    frame.command_item(Command::CopyBlocks);
    frame.command_item(Command::PasteBlocks, !state.copied.blocks.empty());
    frame.command_item(Command::PasteFaces, !state.copied.blocks.empty());
    ImGui::Separator();
    frame.command_item(Command::GroupBlocks);
    submenu("menu", "Move to group", true, [&] {
        for (const std::string& name : group_names(frame.project)) {
            if (option("to group", name, false)) {
                frame.edit(SetGroup{frame.selection.blocks(), name});
            }
        }
        if (menu_item("menu", "No group")) {
            frame.edit(SetGroup{frame.selection.blocks(), ""});
        }
    });
    ImGui::Separator();
    frame.command_item(Command::Delete);
}

void draw_group_menu(Frame& frame, const std::string& name, const BlockList& list) {
    std::vector<BlockId> blocks;
    for (const Block& block : *frame.project.blocks) {
        if (block.group == name) {
            blocks.push_back(block.id);
        }
    }
    if (menu_item("menu", "Select its blocks", "", !blocks.empty())) {
        frame.selection.select_block(blocks.front());
        frame.selection.also.insert(blocks.begin() + 1, blocks.end());
    }
    if (menu_item("menu", "Name and IDs…", "", !name.empty())) {
        frame.dialogs.open(group_dialog(frame.project, name, {}));
    }
    const auto ids = frame.project.group_ids.find(name);
    const bool has_strays = ids != frame.project.group_ids.end() &&
                            !std::ranges::all_of(blocks, [&](BlockId id) { return ids->second.contains(id); });
    if (menu_item("menu", "Number into its IDs…", "", has_strays)) {
        try {
            frame.dialogs.open(
                renumber_dialog(renumbering_into_group(frame.project, list.in_shown_order(frame, blocks), name)));
        } catch (const InputError& error) {
            frame.refusals.push_back(error.diagnostic);
        }
    }
    if (menu_item("menu", "Ungroup", "", !name.empty())) {
        frame.edit(DefineGroup{.old_name = name});
    }
}

void draw_cell_menu(Frame& frame) {
    draw_command_items(frame, {Command::AddBlock, Command::PinCells});
    ImGui::Separator();
    draw_command_items(frame, {Command::ReplacePicture, Command::RestorePicture, Command::CutCell, Command::LayOver});
    ImGui::Separator();
    draw_command_items(frame, {Command::OpenInPainter, Command::ShowInFolder});
    ImGui::Separator();
    frame.command_item(Command::Delete);
}

}  // namespace

void draw_context_menus(Frame& frame, AtlasState& state, const BlockList& list) {
    const std::optional<ContextMenu> opened = std::exchange(state.menu_to_open, {});
    const auto menu = [&](ContextMenu which, const std::function<void()>& items) {
        const std::string name = fmt::format("menu {}", static_cast<int>(which));
        if (opened == which) {
            ImGui::OpenPopup(name.c_str());
        }
        if (ImGui::BeginPopup(name.c_str(), ImGuiWindowFlags_NoMove)) {
            menu_items(items);
            ImGui::EndPopup();
        }
    };
    menu(ContextMenu::Blocks, [&] { draw_block_menu(frame, state); });
    menu(ContextMenu::Group, [&] { draw_group_menu(frame, state.clicked_group, list); });
    menu(ContextMenu::Cells, [&] { draw_cell_menu(frame); });
    menu(ContextMenu::Page, [&] {
        draw_command_items(
            frame, {Command::RepackByName, Command::RepackById, Command::RepackByGroup, Command::RemoveUnusedCells});
    });
    menu(ContextMenu::Source, [&] {
        draw_command_items(frame, {Command::Sync, Command::RepointSource, Command::ShowSourceFolder,
                                   Command::RestoreRemoved, Command::RemoveSource});
    });
}

}  // namespace mipwright
