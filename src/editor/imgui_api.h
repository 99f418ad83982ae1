#pragma once

// The one place that knows which ImGui this is (1.86), and where its headers are.

#include <glm/vec2.hpp>

#include <imgui.h>
#include <imgui_internal.h>
#include <imgui_stdlib.h>

#include <cstdint>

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
        ImGui::ClosePopupToLevel(popups.size() - 1, true);
        ImGui::GetIO().KeysDownDuration[ImGui::GetKeyIndex(ImGuiKey_Escape)] = FLT_EPSILON;
    }
}

}  // namespace mipwright
