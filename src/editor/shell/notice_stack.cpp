#include "chrome.h"
#include "panels/panes.h"
#include "widgets/landmarks.h"

namespace mipwright {
namespace {

constexpr float stack_width = 520;

struct NoticeAction {
    Button look;
    std::function<void()> take;
};

std::optional<NoticeAction> action_for(Frame& frame, const Notice& notice) {
    if (!notice.folder.empty()) {
        return NoticeAction{{.label = "Open folder"}, [&] { frame.to_show = notice.folder; }};
    }
    if (notice.topic.kind == Topic::Kind::Outside) {
        return NoticeAction{{.label = "Allow", .tip = "Until mipwright is closed"},
                            [&] { frame.to_trust = notice.file; }};
    }
    if (const std::optional<Mention> subject = subject_of(frame, notice)) {
        return NoticeAction{{.label = "Show", .tip = "Go to what this is about"},
                            [&frame, subject] { frame.show(*subject); }};
    }
    return std::nullopt;
}

// Returns whether it was dismissed.
bool draw_notice(Frame& frame, const Notice& notice) {
    const Button dismiss{.icon = icon::close, .label = "Dismiss", .icon_only = true, .width = 30};
    const std::optional<NoticeAction> action = action_for(frame, notice);
    const float buttons = dismiss.width + (action ? width_of(action->look) + 2 : 0);
    ImGui::PushID(notice.words.c_str());
    ImGui::AlignTextToFramePadding();
    text(look_of(notice).first, look_of(notice).second);
    ImGui::SameLine();
    ImGui::PushTextWrapPos(ImGui::GetContentRegionMax().x - buttons - 8);
    const std::string brief = brief_text(notice);
    text(brief);
    ImGui::PopTextWrapPos();
    mark_last_item("notice/" + notice.words);
    tooltip(brief != notice.words ? notice.words : "");
    align_right(buttons);
    if (action) {
        if (button(action->look)) {
            action->take();
        }
        ImGui::SameLine(0, 2);
    }
    const bool dismissed = button(dismiss);
    ImGui::PopID();
    return dismissed;
}

}  // namespace

std::pair<const char*, ImU32> look_of(const Notice& notice) {
    constexpr std::array<std::pair<const char*, ImU32>, 3> looks{
        {{icon::done, colour::good}, {icon::warning, colour::highlight}, {icon::error, colour::bad}}};
    return looks.at(static_cast<std::size_t>(notice.severity));
}

std::optional<Mention> subject_of(const Frame& frame, const Notice& notice) {
    return notice.severity == Severity::Note ? std::nullopt : mention_in(notice, frame.project);
}

void draw_notices(Frame& frame, Notices& notices) {
    constexpr auto good_news_time = std::chrono::seconds(4);
    constexpr std::size_t most_shown = 3;
    std::vector<Notice> shown = notices.all();
    for (const Notice& notice : shown) {
        if (notice.severity == Severity::Note &&
            std::chrono::steady_clock::now() - notice.posted > good_news_time * (notice.folder.empty() ? 1 : 3)) {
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

}  // namespace mipwright
