#include "chrome.h"

#include "panes.h"

namespace mipwright {

void draw_empty_state(Frame& frame) {
    pane("empty", {0, 0}, [&] {
        constexpr glm::vec2 card{700, 270};
        constexpr float button_width = 230;
        const bool has_textures = !frame.project.textures.empty();
        ImGui::SetCursorPos(im((vec(ImGui::GetWindowSize()) - card) / 2.0F));
        bare_pane("card", card, [&] {
            text(has_textures ? "This project has no atlas" : "Drop something on this window", colour::text,
                 Font::Title);
            mark_last_item("empty state");
            wrapped_text(
                has_textures
                    ? "An atlas is made from a folder of tiles or from a sheet, and starts a new project."
                    : "An image shows its mips and its moiré. A folder of tiles becomes a block atlas. Or start here:");
            ImGui::Dummy({0, 10});
            for (const Command command : {Command::Open, Command::OpenTiles, Command::OpenSheet, Command::OpenSample}) {
                frame.command_button(command, false, button_width);
                ImGui::SameLine(0, 14);
                ImGui::AlignTextToFramePadding();
                text(info_of(command).tip, colour::quiet_text);
                ImGui::Dummy({0, 0});
            }
        });
    });
    frame.hint = "Drop images, a project or a folder of tiles anywhere on the window.";
}

}  // namespace mipwright
