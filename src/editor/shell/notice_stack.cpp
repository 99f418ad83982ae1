// Notices as they arrive, and the log that keeps them.

#include "chrome.h"
#include "panels/panes.h"
#include "widgets/landmarks.h"

namespace mipwright {
namespace {

constexpr float stack_width = 520;

std::pair<const char*, ImU32> look_of(const Notice& notice) {
    constexpr std::array<std::pair<const char*, ImU32>, 3> looks{
        {{icon::done, colour::good}, {icon::warning, colour::highlight}, {icon::error, colour::bad}}};
    return looks.at(static_cast<std::size_t>(notice.severity));
}

std::optional<Mention> subject_of(const Frame& frame, const Notice& notice) {
    return notice.severity == Severity::Note ? std::nullopt : mention_in(notice, frame.project);
}

// Returns whether it was dismissed.
bool draw_notice(Frame& frame, const Notice& notice) {
    const Button show{.label = "Show", .tip = "Go to what this is about"};
    const Button dismiss{.icon = icon::close, .label = "Dismiss", .icon_only = true, .width = 30};
    const std::optional<Mention> subject = subject_of(frame, notice);
    const float buttons = dismiss.width + (subject ? width_of(show) + 2 : 0);
    ImGui::PushID(notice.words.c_str());
    ImGui::AlignTextToFramePadding();
    text(look_of(notice).first, look_of(notice).second);
    ImGui::SameLine();
    ImGui::PushTextWrapPos(ImGui::GetContentRegionMax().x - buttons - 8);
    text(notice.words);
    ImGui::PopTextWrapPos();
    mark_last_item("notice/" + notice.words);
    align_right(buttons);
    if (subject) {
        if (button(show)) {
            frame.show(*subject);
        }
        ImGui::SameLine(0, 2);
    }
    const bool dismissed = button(dismiss);
    ImGui::PopID();
    return dismissed;
}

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

void draw_notices(Frame& frame, Notices& notices) {
    constexpr auto good_news_time = std::chrono::seconds(4);
    constexpr std::size_t most_shown = 3;
    std::vector<Notice> shown = notices.all();
    for (const Notice& notice : shown) {
        if (notice.severity == Severity::Note && std::chrono::steady_clock::now() - notice.posted > good_news_time) {
            notices.dismiss(notice.words);
        }
    }
    if (notices.all().empty()) {
        return;
    }
    const std::size_t hidden = shown.size() - std::min(shown.size(), most_shown);
    shown.erase(shown.begin(), shown.begin() + static_cast<std::ptrdiff_t>(hidden));

    // Low in the view, between its banners and the strip under it, where it hides no control.
    const float above_strips = frame.workspace == Workspace::Atlas ? 76 : 210;
    const ImGuiViewport& window = *ImGui::GetMainViewport();
    ImGui::SetNextWindowPos({window.GetCenter().x, window.Size.y - above_strips}, ImGuiCond_Always, {0.5F, 1});
    ImGui::SetNextWindowSize({stack_width, 0});
    ImGui::PushStyleColor(ImGuiCol_WindowBg, colour::raised);
    ImGui::Begin("notices", nullptr,
                 ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoFocusOnAppearing);
    ImGui::PopStyleColor();
    for (const Notice& notice : shown) {
        if (draw_notice(frame, notice)) {
            notices.dismiss(notice.words);
        }
    }
    if (hidden > 0) {
        const Button all{.label = "Dismiss all"};
        ImGui::AlignTextToFramePadding();
        text("and more", colour::quiet_text);
        align_right(width_of(all) + width_of(button_for(Command::ShowLog)) + 2);
        frame.command_button(Command::ShowLog);
        ImGui::SameLine(0, 2);
        if (button(all)) {
            notices.dismiss_all();
        }
    }
    ImGui::End();
}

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
