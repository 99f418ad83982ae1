#include "chrome.h"
#include "panels/panes.h"

#include <algorithm>
#include <cmath>

namespace mipwright {

void draw_workspace_bar(Frame& frame, const Document& document) {
    toolbar("workspace bar", [&] {
        constexpr float tabs_width = 460;
        const float tabs_left = std::floor((ImGui::GetWindowWidth() - tabs_width) / 2);
        const glm::vec2 corner = vec(ImGui::GetCursorScreenPos()) + glm::vec2(0, ImGui::GetStyle().FramePadding.y);
        const float name_width = std::min(text_width(document.name(), Font::Heading) + 1, tabs_left - 110);
        draw_text(corner, name_width, document.name(), colour::text, Font::Heading);
        if (document.has_unsaved_work()) {
            draw_text(corner + glm::vec2(name_width + 10, 0), 80, "unsaved", colour::highlight);
        }

        if (document.is_sample() && !document.has_unsaved_work()) {
            ImGui::SetCursorPosX(ImGui::GetCursorPosX() + name_width + 12);
            if (button(
                    {.icon = icon::open, .label = "Start with your own files", .tip = "Or drop them on this window"})) {
                frame.commands.push_back(Command::New);
            }
            ImGui::SameLine();
        }

        std::array<Button, workspace_commands.size()> tabs;
        std::ranges::transform(workspace_commands, tabs.begin(), button_for);
        ImGui::SetCursorPosX(tabs_left);
        if (int tab = static_cast<int>(frame.workspace); segments(tabs, tab, tabs_width)) {
            frame.commands.push_back(workspace_commands.at(tab));
        }

        constexpr float icon_width = 34;
        const bool shows_texture = frame.workspace != Workspace::Atlas && frame.allows(Command::ExportMips);
        const Command exporting = frame.workspace == Workspace::Library
                                      ? Command::Cook
                                      : (shows_texture ? Command::ExportMips : Command::Export);
        align_right(3 * icon_width + 16 + width_of(button_for(exporting)));
        for (const Command command : {Command::Undo, Command::Redo}) {
            ImGui::BeginDisabled(history_step(command, document.history()) == "");
            frame.command_button(command, true, icon_width);
            ImGui::EndDisabled();
            ImGui::SameLine(0, 2);
        }
        frame.command_button(Command::ShowHistory, true, icon_width);
        ImGui::SameLine(0, 12);
        frame.command_button(exporting);
    });
}

}  // namespace mipwright
