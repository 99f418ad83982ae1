#include "chrome.h"

#include "codecs/codecs.h"
#include "panels/panes.h"
#include "project/project_file.h"

namespace mipwright {

void draw_recent_files(Frame& frame, float width, std::size_t most) {
    const std::vector<Path>& recent = frame.preferences.recent;
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, list_row_gap});
    for (const Path& path : std::span(recent).first(std::min(most, recent.size()))) {
        const std::string name = path.filename().string();
        ImGui::PushID(path.string().c_str());
        if (list_row("recent/" + name, false, 26, width)) {
            frame.to_open = path;
        }
        ImGui::PopID();
        const glm::vec2 corner = vec(ImGui::GetItemRectMin()) + glm::vec2(6, 5);
        const float name_width = std::min(text_width(name) + 10, width / 2);
        const float rest = width - name_width - 34;
        draw_text(corner, 20,
                  has_project_extension(path) ? icon::cube : (has_image_extension(path) ? icon::image : icon::folder),
                  colour::quiet_text);
        draw_text(corner + glm::vec2(24, 0), name_width, name);
        draw_text(corner + glm::vec2(24 + name_width, 1), rest, path_within(rest, path.parent_path(), Font::Small),
                  colour::quiet_text, Font::Small);
    }
    ImGui::PopStyleVar();
}

void draw_empty_state(Frame& frame) {
    pane("empty", {0, 0}, [&] {
        const glm::vec2 card{740, frame.preferences.recent.empty() ? 320 : 490};
        constexpr float button_width = 230;
        const bool has_textures = frame.project.has_textures();
        const bool has_atlas = !frame.project.cells->empty();
        ImGui::SetCursorPos(im((vec(ImGui::GetWindowSize()) - card) / 2.0F));
        bare_pane("card", card, [&] {
            text(has_textures ? "This project has no atlas"
                              : (has_atlas ? "This project has no textures" : "Drop something on this window"),
                 colour::text, Font::Title);
            mark_last_item("empty state");
            wrapped_text(has_textures
                             ? "An atlas is made from a folder of tiles or from a sheet, and starts a new project."
                             : "An image or a model shows its mips and its moiré. A folder of tiles becomes a block "
                               "atlas. Or start here:");
            ImGui::Dummy({0, 10});
            for (const Command command : {Command::Open, Command::AddTextureFolder, Command::OpenTiles,
                                          Command::OpenSheet, Command::OpenSample}) {
                frame.command_button(command, false, button_width);
                ImGui::SameLine(0, 14);
                ImGui::AlignTextToFramePadding();
                text(info_of(command).tip, colour::quiet_text);
                ImGui::Dummy({0, 0});
            }
            if (!frame.preferences.recent.empty()) {
                heading("Recent");
                draw_recent_files(frame, card.x, 5);
            }
        });
    });
    frame.hint = "Drop images, a project or a folder of tiles anywhere on the window.";
}

}  // namespace mipwright
