#pragma once

// The one place that knows which ImGui this is (1.86), and where its headers are.

#include <glm/vec2.hpp>

#include <imgui.h>
#include <imgui_internal.h>
#include <imgui_stdlib.h>

#include "base/geometry.h"
#include <cstdint>
#include <glm/common.hpp>

namespace mipwright {

[[nodiscard]] inline ImVec2 im(glm::vec2 point) {
    return {point.x, point.y};
}

[[nodiscard]] inline glm::vec2 vec(ImVec2 point) {
    return {point.x, point.y};
}

[[nodiscard]] inline ImTextureID texture_id(unsigned gl_name) {
    return reinterpret_cast<ImTextureID>(std::uintptr_t{gl_name});  // NOLINT(performance-no-int-to-ptr): ImGui's way.
}

[[nodiscard]] inline bool key_pressed(ImGuiKey key) {
    return ImGui::IsKeyPressed(ImGui::GetKeyIndex(key), false);
}

// Without keyboard navigation, ImGui leaves a menu or a list of choices open on Escape. The key then does no more.
inline void close_menu_on_escape() {
    const ImVector<ImGuiPopupData>& popups = GImGui->OpenPopupStack;
    if (key_pressed(ImGuiKey_Escape) && !popups.empty() && popups.back().Window != ImGui::GetTopMostPopupModal()) {
        // A submenu takes its menu along, or the pointer that rests on it would open it again.
        int level = popups.size() - 1;
        while (level > 0 && popups[level - 1].Window != ImGui::GetTopMostPopupModal()) {
            --level;
        }
        ImGui::ClosePopupToLevel(level, true);
        ImGui::GetIO().KeysDownDuration[ImGui::GetKeyIndex(ImGuiKey_Escape)] = FLT_EPSILON;
    }
}

// Layout is in units of this many pixels.
[[nodiscard]] inline float display_scale() {
    return ImGui::GetIO().DisplayFramebufferScale.x;
}

[[nodiscard]] inline int to_pixels(int units) {
    return static_cast<int>(std::lround(static_cast<float>(units) * display_scale()));
}

[[nodiscard]] inline Rect to_pixels(Rect units) {
    return {to_pixels(units.x), to_pixels(units.y), to_pixels(units.right()) - to_pixels(units.x),
            to_pixels(units.bottom()) - to_pixels(units.y)};
}

// The nearest corner of a pixel. The bias keeps rounding from splitting a tie between the two edges of one glyph.
[[nodiscard]] inline glm::vec2 on_a_pixel(glm::vec2 point) {
    return glm::floor(point * display_scale() + 0.51F) / display_scale();
}

}  // namespace mipwright
