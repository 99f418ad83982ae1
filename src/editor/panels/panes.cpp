#include "panels/panes.h"

#include "base/text.h"
#include "widgets/widgets.h"

#include <glm/common.hpp>

#include <algorithm>

namespace mipwright {
namespace {

void child(const char* name, glm::vec2 size, ImU32 background, ImGuiWindowFlags flags,
           const std::function<void()>& draw) {
    ImGui::PushStyleColor(ImGuiCol_ChildBg, background);
    const bool visible = ImGui::BeginChild(name, im(glm::floor(size)), false, flags);
    ImGui::PopStyleColor();
    if (visible) {
        draw();
    }
    ImGui::EndChild();
    ImGui::SetCursorPosY(ImGui::GetCursorPosY() - ImGui::GetStyle().ItemSpacing.y + pane_gap);
}

// Returns how far it was dragged.
float splitter(const char* name) {
    ImGui::SameLine(0, 0);
    ImGui::InvisibleButton(name, {pane_gap, std::max(ImGui::GetContentRegionAvail().y, 1.0F)});
    mark_last_item(name);
    float moved = 0;
    if (ImGui::IsItemHovered() || ImGui::IsItemActive()) {
        ImGui::SetMouseCursor(ImGuiMouseCursor_ResizeEW);
        ImGui::GetWindowDrawList()->AddRectFilled(ImGui::GetItemRectMin(), ImGui::GetItemRectMax(), colour::accent);
        moved = ImGui::IsItemActive() ? ImGui::GetMousePos().x - ImGui::GetItemRectMin().x - pane_gap / 2 : 0;
    }
    ImGui::SameLine(0, 0);
    return moved;
}

constexpr ImGuiWindowFlags no_scrolling = ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse;

}  // namespace

void pane(const char* name, glm::vec2 size, const std::function<void()>& draw) {
    child(name, size, colour::pane, ImGuiWindowFlags_AlwaysUseWindowPadding, draw);
}

void bare_pane(const char* name, glm::vec2 size, const std::function<void()>& draw) {
    child(name, size, 0, no_scrolling, draw);
}

void toolbar(const char* name, const std::function<void()>& draw) {
    constexpr float padding = 7;
    child(name, {0, ImGui::GetFrameHeight() + 2 * padding}, colour::pane,
          ImGuiWindowFlags_AlwaysUseWindowPadding | no_scrolling, [&] {
              ImGui::SetCursorPosY(padding);
              draw();
          });
}

void floating_panel(const char* title, glm::vec2 size, glm::vec2 share, bool& is_open,
                    const std::function<void()>& draw) {
    if (!is_open) {
        return;
    }
    constexpr glm::vec2 margin{16, 44};
    constexpr glm::vec2 bars{0, 76};
    const glm::vec2 room = vec(ImGui::GetMainViewport()->Size) - bars - 2.0F * margin - size;
    ImGui::SetNextWindowPos(im(glm::floor(bars + margin + room * share)), ImGuiCond_FirstUseEver);
    ImGui::SetNextWindowSize(im(size), ImGuiCond_FirstUseEver);
    ImGui::SetNextWindowSizeConstraints({300, 140}, ImGui::GetMainViewport()->Size);
    if (ImGui::Begin(title, &is_open, ImGuiWindowFlags_NoCollapse | ImGuiWindowFlags_NoScrollbar)) {
        mark(std::string("panel/") + title, ImGui::GetCurrentWindow()->TitleBarRect());
        draw();
    }
    ImGui::End();
}

void three_panes(Frame& frame, glm::vec2 usual, const PaneContents& contents) {
    const std::string name = lower_case(name_in(workspace_names, frame.workspace));
    const auto chosen = frame.preferences.panes.find(name);
    glm::vec2 widths =
        chosen != frame.preferences.panes.end() ? glm::vec2(chosen->second[0], chosen->second[1]) : usual;

    constexpr float least_left = 200;
    constexpr float least_centre = 600;
    const float least_right = std::min(usual.y, 310.0F);
    const float room = ImGui::GetContentRegionAvail().x - 2 * pane_gap - least_centre;
    widths.x = std::floor(std::max(least_left, std::min(widths.x, room - least_right)));
    widths.y = std::floor(std::max(least_right, std::min(widths.y, room - widths.x)));

    float left_moved = 0;
    bare_pane("main", {-widths.y - pane_gap, 0}, [&] {
        bare_pane("above", {0, contents.below ? -contents.below_height - pane_gap : 0}, [&] {
            pane("left", {widths.x, 0}, contents.left);
            left_moved = splitter("left splitter");
            bare_pane("centre", {0, 0}, [&] {
                toolbar("tools", contents.tools);
                bare_pane("view", {0, 0}, contents.view);
            });
        });
        if (contents.below) {
            pane("below", {0, 0}, contents.below);
        }
    });
    const float right_moved = splitter("right splitter");
    bare_pane("right", {0, 0}, contents.right);
    if (left_moved != 0 || right_moved != 0) {
        frame.preferences.panes[name] = {static_cast<int>(widths.x + left_moved),
                                         static_cast<int>(widths.y - right_moved)};
    }
}

BannerAnswer draw_banner(const std::string& words, std::string_view remedy) {
    constexpr float icon_width = 24;
    const Button fix{.label = remedy, .lit = true};
    const Button dismiss{.icon = icon::close, .label = "Dismiss banner", .tip = "Hide this", .icon_only = true};
    BannerAnswer answer = BannerAnswer::None;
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
            answer = button(fix) ? BannerAnswer::Remedy : answer;
            ImGui::SameLine(0, 2);
        }
        answer = button(dismiss) ? BannerAnswer::Dismiss : answer;
    });
    return answer;
}

}  // namespace mipwright
