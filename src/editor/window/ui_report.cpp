#include "ui_report.h"

#include "platform/files.h"

#include <SDL_stdinc.h>
#include <nlohmann/json.hpp>

namespace mipwright {

UiReport::UiReport() {
    if (const char* file = SDL_getenv("MIPWRIGHT_UI_REPORT")) {
        file_ = file;
        collect_landmarks_in(&landmarks_);
    }
}

UiReport::~UiReport() {
    collect_landmarks_in(nullptr);
}

void UiReport::write(const std::string& title, int presses, bool settled) {
    if (file_.empty()) {
        return;
    }
    const float scale = display_scale();
    const glm::vec2 pointer =
        ImGui::IsMousePosValid() ? glm::round((vec(ImGui::GetMousePos()) + 0.5F) * scale - 0.5F) : glm::vec2(-1);
    nlohmann::json report{{"title", title},     {"presses", presses},
                          {"settled", settled}, {"frames", ImGui::GetFrameCount()},
                          {"scale", scale},     {"pointer", {pointer.x, pointer.y}}};
    for (const auto& [name, area] : std::exchange(landmarks_, {})) {
        report["landmarks"][name] = {area.Min.x * scale, area.Min.y * scale, area.Max.x * scale, area.Max.y * scale};
    }
    replace_quickly(file_, report.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace));
}

}  // namespace mipwright
