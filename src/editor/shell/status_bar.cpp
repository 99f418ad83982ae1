#include "chrome.h"

#include "panels/panes.h"

#include <fmt/core.h>

namespace mipwright {

namespace {

// Returns where it ends.
float draw_warning_count(Frame& frame, std::size_t count) {
    if (count == 0) {
        return 0;
    }
    const std::string label = std::to_string(count);
    ImGui::SetCursorPos({6, 2});
    ImGui::PushStyleColor(ImGuiCol_Text, colour::highlight);
    if (button({.icon = icon::warning, .label = label, .tip = button_for(Command::ShowLog).tip})) {
        frame.commands.push_back(Command::ShowLog);
    }
    ImGui::PopStyleColor();
    mark_last_item("warnings/" + label);
    return 6 + ImGui::GetItemRectSize().x;
}

}  // namespace

void draw_status_bar(Frame& frame, const Notices& notices) {
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {8, 2});
    bare_pane("status", {0, 0}, [&] {
        constexpr float bar_width = 140;
        constexpr float label_width = 340;
        constexpr float cancel_width = 70;
        const std::vector<Jobs::Running> running = frame.jobs.running();
        const glm::vec2 corner = vec(ImGui::GetCursorScreenPos());
        const float job_left =
            ImGui::GetWindowWidth() - (running.empty() ? 0 : label_width + bar_width + cancel_width + 24);
        const float hint_left = 12 + draw_warning_count(frame, notices.log().size());
        draw_text(corner + glm::vec2(hint_left, 5), job_left - hint_left - 12, frame.hint, colour::quiet_text,
                  Font::Small);
        if (running.empty()) {
            return;
        }

        Progress& progress = *running.front().progress;
        const std::string_view stage = progress.stage();
        const std::string label =
            stage.empty() ? running.front().label : fmt::format("{}: {}", running.front().label, stage);
        const float width = std::min(text_width(label, Font::Small) + 1, label_width);
        draw_text(corner + glm::vec2(job_left + label_width - width, 5), width, label, colour::text, Font::Small);
        ImGui::SetCursorPos({job_left + label_width + 8, 9});
        ImGui::ProgressBar(progress.fraction(), {bar_width, 7}, "");
        mark_last_item("progress/" + label);
        ImGui::SetCursorPos({job_left + label_width + bar_width + 16, 2});
        if (button({.label = "Stop",
                    .tip = "Cancel this work; files stay as they were",
                    .enabled = !progress.cancelled(),
                    .width = cancel_width})) {
            progress.cancel();
        }
    });
    ImGui::PopStyleVar();
}

}  // namespace mipwright
