#include "widgets/landmarks.h"

namespace mipwright {

// They live with the ImGui context, as all other state of a frame does.
void collect_landmarks_in(Landmarks* landmarks) {
    ImGui::GetIO().UserData = landmarks;
}

void mark(std::string_view name, const ImRect& area) {
    if (auto* landmarks = static_cast<Landmarks*>(ImGui::GetIO().UserData)) {
        (*landmarks)[std::string(name)] = area;
    }
}

void mark_last_item(std::string_view name) {
    mark(name, {ImGui::GetItemRectMin(), ImGui::GetItemRectMax()});
}

bool collects_landmarks() {
    return ImGui::GetIO().UserData != nullptr;
}

}  // namespace mipwright
