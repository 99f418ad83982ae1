#include "chrome.h"
#include "panels/panes.h"

#include <fmt/core.h>

namespace mipwright {

void draw_history_panel(Frame& frame, Document& document, bool& is_open) {
    constexpr float step_height = 26;
    constexpr float step_pitch = step_height + list_row_gap;
    const History& history = document.history();
    floating_panel("History", {380, 250}, {0.3F, 0.1F}, is_open, [&] {
        scrolling_rows("steps", -height_of(Font::Small) - 8, [&] {
            // The list follows the current step, but leaves the user's own scrolling alone.
            int& followed = *ImGui::GetStateStorage()->GetIntRef(ImGui::GetID("followed"), -1);
            if (const int now = static_cast<int>(history.cursor()); followed != now) {
                const float top = static_cast<float>(now) * step_pitch;
                followed = top + step_height <= ImGui::GetScrollMaxY() + ImGui::GetWindowHeight() ? now : -1;
                scroll_into_view(top, step_height);
            }
            visible_rows(history.steps().size(), step_pitch, [&](int index) {
                const History::Step& step = history.steps()[index];
                const std::string_view label =
                    index > 0 ? step.label : (history.has_forgotten_steps() ? "The oldest that is kept" : "Opened");
                const auto number = static_cast<std::size_t>(index);
                if (list_row(fmt::format("step/{}/{}/{}", index, label, step.detail), number == history.cursor(),
                             step_height)) {
                    frame.history_step = number;
                }
                const glm::vec2 corner = vec(ImGui::GetItemRectMin()) + glm::vec2(8, 5);
                const float label_width = text_width(label) + 10;
                const bool is_undone = number > history.cursor();
                draw_text(corner, label_width, label,
                          is_undone ? colour::with_alpha(colour::quiet_text, 170) : colour::text);
                draw_text(
                    corner + glm::vec2(label_width, 0), ImGui::GetItemRectSize().x - label_width - 14, step.detail,
                    colour::with_alpha(is_undone ? colour::quiet_text : colour::accent_bright, is_undone ? 170 : 255));
            });
        });
        text("Click a step to go back or forward to it.", colour::quiet_text, Font::Small);
    });
}

}  // namespace mipwright
