#include "dialogs/dialogs.h"
#include "panels/commands.h"
#include "widgets/landmarks.h"

#include <fmt/core.h>

namespace mipwright {
namespace {

struct Habit {
    std::string_view group;
    std::string_view keys;
    std::string_view effect;
};

// What no menu can list.
constexpr std::array<Habit, 14> habits{{
    {"Block list", "Up, Down", "Choose a block"},
    {"Block list", "Left, Right", "Choose its face"},
    {"Block list", "Ctrl+click", "Add to the selection"},
    {"Block list", "Shift+click", "Select a range"},
    {"Grid", "Escape", "Put the tool down"},
    {"Cells", "Ctrl+drag", "Select a rectangle"},
    {"Mouse", "Right click", "Open a menu"},
    {"Edit", "Ctrl+Y", "Redo"},
    {"Mouse", "Drag", "Pan; in 3D, orbit"},
    {"Mouse", "Right drag", "The same with any tool"},
    {"Mouse", "Middle drag", "Pan"},
    {"Mouse", "Wheel", "Zoom"},
    {"Mouse", "Ctrl+click", "Type into a slider"},
    {"Mouse", "Shift+drop", "Give a cell to every face"},
}};

void draw_shortcut(std::string_view keys, std::string_view effect) {
    const float left = ImGui::GetCursorPosX();
    text(keys, colour::accent_bright, Font::Small);
    mark_last_item(fmt::format("shortcut/{}/{}", keys, effect));
    ImGui::SameLine();
    ImGui::SetCursorPosX(left + 96);
    text(effect, colour::text, Font::Small);
}

void draw_shortcut_group(std::string_view group) {
    heading(group);
    for (const CommandInfo& info : all_commands()) {
        if (info.menu == group && info.shortcut.key != 0) {
            // The grid has a workspace of its own, so its heading says enough.
            const bool names_workspace = info.only_in && group != "Grid" && group != "Cells";
            draw_shortcut(shortcut_text(info.shortcut),
                          names_workspace ? fmt::format("{} ({})", info.label, name_in(workspace_names, *info.only_in))
                                          : std::string(info.label));
        }
    }
    for (const Habit& habit : habits) {
        if (habit.group == group) {
            draw_shortcut(habit.keys, habit.effect);
        }
    }
    ImGui::Dummy({0, 4});
}

class ShortcutSheet : public Dialog {
public:
    ShortcutSheet() : Dialog("Shortcuts", 1110) {}

    void draw(Frame& /*frame*/) override {
        if (ImGui::BeginTable("groups", 4)) {
            using Groups = std::vector<std::string_view>;
            for (const Groups& column : {Groups{"File", "Grid"}, Groups{"Edit", "Help"}, Groups{"View", "Cells"},
                                         Groups{"Sources", "Block list", "Mouse"}}) {
                ImGui::TableNextColumn();
                std::ranges::for_each(column, draw_shortcut_group);
            }
            ImGui::EndTable();
        }
        if (button({.label = "Close", .lit = true})) {
            close();
        }
    }
};

}  // namespace

std::unique_ptr<Dialog> shortcut_sheet() {
    return std::make_unique<ShortcutSheet>();
}

}  // namespace mipwright
