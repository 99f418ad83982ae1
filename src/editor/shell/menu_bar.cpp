#include "chrome.h"

#include "shell/screen.h"

#include <fmt/core.h>

#include <algorithm>

namespace mipwright {
namespace {

void draw_menu_item(Frame& frame, const CommandInfo& info, const History& history) {
    if (info.starts_group) {
        ImGui::Separator();
    }
    const std::optional<std::string_view> step = history_step(info.command, history);
    const std::string label =
        step && !step->empty() ? fmt::format("{}: {}", info.label, *step) : std::string(info.label);
    const bool current = info.command == workspace_commands.at(static_cast<std::size_t>(frame.workspace));
    if (menu_item(info.menu, label, shortcut_text(info.shortcut), frame.allows(info.command) && step != "", current)) {
        frame.commands.push_back(info.command);
    }
    // Undo's label names its step.
    mark_last_item(fmt::format("{}/{}", info.menu, info.label));
}

void draw_scale_items(Frame& frame) {
    for (const double scale : {0.0, 1.0, 1.25, 1.5, 1.75, 2.0, 2.5, 3.0}) {
        const std::string label = scale == 0 ? "Automatic" : fmt::format("{:.0f}%", 100 * scale);
        const bool fits = scale <= largest_scale(frame.preferences);
        if (ImGui::MenuItem(label.c_str(), fits ? "" : "needs a larger screen",
                            scale == frame.preferences.scale.value_or(0), fits)) {
            frame.preferences.scale = scale == 0 ? std::nullopt : std::optional(scale);
            frame.commands.push_back(Command::Rescale);
        }
        mark_last_item("scale/" + label);
    }
}

void draw_recent_items(Frame& frame) {
    draw_recent_files(frame, 460, frame.preferences.recent.size());
    if (!frame.to_open.empty()) {
        ImGui::CloseCurrentPopup();
    }
    ImGui::Separator();
    if (ImGui::MenuItem("Clear this list")) {
        frame.preferences.recent.clear();
    }
    mark_last_item("Clear this list");
}

}  // namespace

std::optional<std::string_view> history_step(Command command, const History& history) {
    if (command != Command::Undo && command != Command::Redo) {
        return std::nullopt;
    }
    return command == Command::Undo ? history.undo_label() : history.redo_label();
}

void draw_menu_bar(Frame& frame, const History& history) {
    if (!ImGui::BeginMenuBar()) {
        return;
    }
    for (const char* menu : {"File", "Edit", "Sources", "Cells", "Grid", "View", "Help"}) {
        // What belongs to another workspace is left out.
        const auto is_listed = [&](const CommandInfo& info) {
            return info.menu == menu && info.only_in.value_or(frame.workspace) == frame.workspace &&
                   (info.menu != "Sources" || frame.workspace == Workspace::Atlas);
        };
        if (std::ranges::none_of(all_commands(), is_listed)) {
            continue;
        }
        if (!ImGui::BeginMenu(menu)) {
            mark_last_item(menu);
            // A tab may have the same name.
            mark_last_item(fmt::format("menu bar/{}", menu));
            continue;
        }
        menu_items([&] {
            for (const CommandInfo& info : all_commands()) {
                if (is_listed(info)) {
                    draw_menu_item(frame, info, history);
                    if (info.command == Command::Open) {
                        submenu(menu, "Open recent", !frame.preferences.recent.empty(),
                                [&] { draw_recent_items(frame); });
                    } else if (info.command == Command::Frame) {
                        submenu(menu, "Display scale", true, [&] { draw_scale_items(frame); });
                    }
                }
            }
        });
        ImGui::EndMenu();
    }
    ImGui::EndMenuBar();
}

}  // namespace mipwright
