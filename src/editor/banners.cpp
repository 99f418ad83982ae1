#include "mip_panels.h"

#include <algorithm>

namespace mipwright {
namespace {

enum class Answer { None, Remedy, Dismiss };

Answer draw_banner(const std::string& words, std::string_view remedy) {
    constexpr float icon_width = 24;
    const Button fix{.label = remedy, .lit = true};
    const Button dismiss{.icon = icon::close, .label = "Dismiss banner", .tip = "Hide this", .icon_only = true};
    Answer answer = Answer::None;
    toolbar(words.c_str(), [&] {
        const float buttons = width_of(dismiss) + (remedy.empty() ? 0 : width_of(fix) + 2);
        const glm::vec2 corner = vec(ImGui::GetCursorScreenPos()) + glm::vec2(0, ImGui::GetStyle().FramePadding.y);
        const float width = std::max(ImGui::GetContentRegionAvail().x - buttons - 8, 1.0F);
        ImGui::InvisibleButton("words", {width, ImGui::GetFrameHeight()});
        mark_last_item("banner/" + words);
        tooltip(words);
        draw_text(corner, icon_width, icon::warning, colour::highlight);
        draw_text(corner + glm::vec2(icon_width, 1), width - icon_width, words, colour::highlight, Font::Small);
        align_right(buttons);
        if (!remedy.empty()) {
            answer = button(fix) ? Answer::Remedy : answer;
            ImGui::SameLine(0, 2);
        }
        answer = button(dismiss) ? Answer::Dismiss : answer;
    });
    return answer;
}

}  // namespace

void Banners::draw(Frame& frame, const Inspected& inspected) {
    const LooseTexture* texture = frame.project.find_texture(inspected.subject.texture);
    if (texture == nullptr) {
        return;
    }
    const auto ask = [&](const std::string& words, std::string_view remedy) {
        const std::pair key(texture->path, words);
        const Answer answer = std::ranges::count(dismissed_, key) == 0 ? draw_banner(words, remedy) : Answer::None;
        if (answer == Answer::Dismiss) {
            dismissed_.push_back(key);
        }
        return answer == Answer::Remedy;
    };
    for (const Advice& advice : inspected.main.advice) {
        if (ask(advice.finding, advice.remedy)) {
            LooseTexture cured = *texture;
            advice.apply(cured.mips);
            frame.edit(SetTexture{cured});
        }
    }
    // The window already says which texture this is, and its folder would fill the line.
    const std::string folder = (texture->path.parent_path() / "").string();
    for (const std::string& warning : inspected.main.warnings) {
        ask(warning.substr(warning.starts_with(folder) ? folder.size() : 0), {});
    }
}

}  // namespace mipwright
