#include "chrome.h"
#include "panels/panes.h"

namespace mipwright {
namespace {

// The cause goes below the file, whose folder would push it out of sight.
void draw_log_entry(Frame& frame, const Notice& notice, float height) {
    const bool clicked = list_row("log/" + notice.words, false, height);
    const glm::vec2 corner = vec(ImGui::GetItemRectMin()) + glm::vec2(8, 4);
    const float width = ImGui::GetItemRectSize().x - 40;
    draw_text(corner, 20, look_of(notice).first, look_of(notice).second);
    draw_text(corner + glm::vec2(26, 0), width,
              !notice.file.empty()           ? notice.file.filename().string()
              : frame.project.cells->empty() ? "mipwright"
                                             : "The project");
    draw_text(corner + glm::vec2(26, 19), width, warning({}, notice.cause, notice.remedy).text(), colour::quiet_text,
              Font::Small);
    tooltip(notice.words);
    if (const std::optional<Mention> subject = ImGui::IsItemHovered() ? subject_of(frame, notice) : std::nullopt) {
        ImGui::SetMouseCursor(ImGuiMouseCursor_Hand);
        if (clicked) {
            frame.show(*subject);
        }
    }
}

}  // namespace

void draw_log_panel(Frame& frame, Document& document, bool& is_open) {
    constexpr float entry_height = 42;
    Notices& notices = document.notices();
    floating_panel("Warnings", {620, 230}, {0.4F, 1}, is_open, [&] {
        const std::vector<Notice>& log = notices.log();
        scrolling_rows("entries", -ImGui::GetFrameHeightWithSpacing(), [&] {
            visible_rows(log.size(), entry_height + list_row_gap,
                         [&](int index) { draw_log_entry(frame, log[log.size() - 1 - index], entry_height); });
        });
        ImGui::AlignTextToFramePadding();
        text(log.empty() ? "There is nothing to report."
                         : "The newest comes first. Click one to go to what it is about.",
             colour::quiet_text, Font::Small);
        const Button clear{.label = "Clear", .enabled = !log.empty()};
        align_right(width_of(clear));
        if (button(clear)) {
            notices.clear();
        }
    });
}

}  // namespace mipwright
