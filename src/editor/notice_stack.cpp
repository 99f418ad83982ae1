#include "chrome.h"

#include <fmt/core.h>

#include <algorithm>

namespace mipwright {
namespace {

constexpr float stack_width = 520;

// Returns whether it was dismissed.
bool draw_notice(const Notice& notice) {
    constexpr std::array<std::pair<const char*, ImU32>, 3> looks{
        {{icon::done, colour::good}, {icon::warning, colour::highlight}, {icon::error, colour::bad}}};
    constexpr float dismiss_width = 30;
    const auto [symbol, ink] = looks.at(static_cast<std::size_t>(notice.kind));
    ImGui::PushID(notice.text.c_str());
    ImGui::AlignTextToFramePadding();
    text(symbol, ink);
    ImGui::SameLine();
    ImGui::PushTextWrapPos(ImGui::GetContentRegionMax().x - dismiss_width - 8);
    text(notice.text);
    ImGui::PopTextWrapPos();
    mark_last_item("notice/" + notice.text);
    align_right(dismiss_width);
    const bool dismissed = button({.icon = icon::close, .label = "Dismiss", .icon_only = true, .width = dismiss_width});
    ImGui::PopID();
    return dismissed;
}

}  // namespace

void draw_notices(Notices& notices, Workspace workspace) {
    constexpr auto good_news_time = std::chrono::seconds(4);
    constexpr std::size_t most_shown = 3;
    std::vector<Notice> shown = notices.all();
    for (const Notice& notice : shown) {
        if (notice.kind == Notice::Kind::Done && std::chrono::steady_clock::now() - notice.posted > good_news_time) {
            notices.dismiss(notice.text);
        }
    }
    if (notices.all().empty()) {
        return;
    }
    const std::size_t hidden = shown.size() - std::min(shown.size(), most_shown);
    shown.erase(shown.begin(), shown.begin() + static_cast<std::ptrdiff_t>(hidden));

    // Low in the view, between its banners and the strip under it, where it hides no control.
    const float above_strips = workspace == Workspace::Atlas ? 76 : 210;
    const ImGuiViewport& window = *ImGui::GetMainViewport();
    ImGui::SetNextWindowPos({window.GetCenter().x, window.Size.y - above_strips}, ImGuiCond_Always, {0.5F, 1});
    ImGui::SetNextWindowSize({stack_width, 0});
    ImGui::PushStyleColor(ImGuiCol_WindowBg, colour::raised);
    ImGui::Begin("notices", nullptr,
                 ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoFocusOnAppearing);
    ImGui::PopStyleColor();
    for (const Notice& notice : shown) {
        if (draw_notice(notice)) {
            notices.dismiss(notice.text);
        }
    }
    if (hidden > 0) {
        const Button all{.label = "Dismiss all"};
        ImGui::AlignTextToFramePadding();
        text(fmt::format("and {} more", hidden), colour::quiet_text);
        align_right(width_of(all));
        if (button(all)) {
            notices.dismiss_all();
        }
    }
    ImGui::End();
}

}  // namespace mipwright
