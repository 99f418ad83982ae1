#include "panels/wipe.h"

#include "widgets/widgets.h"

#include <algorithm>
#include <cmath>

namespace mipwright {

bool Wipe::use_pointer(const Viewport& view) {
    constexpr float grip = 12;
    const bool is_near = view.hovered && std::abs(view.pointer().x - share_ * view.extent().x) <= grip;
    dragging_ = ImGui::IsMouseClicked(ImGuiMouseButton_Left) ? is_near : dragging_ && view.active;
    if (dragging_) {
        share_ = std::clamp(view.pointer().x / view.extent().x, 0.01F, 0.99F);
    }
    if (is_near || dragging_) {
        ImGui::SetMouseCursor(ImGuiMouseCursor_ResizeEW);
    }
    return dragging_;
}

void Wipe::draw_handle(const Viewport& view) const {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const glm::vec2 top = view.corner + glm::vec2(x_in(view), 0);
    const glm::vec2 middle = top + glm::vec2(0, view.extent().y / 2);
    list.AddRectFilled(im(top - glm::vec2(1, 0)), im(top + glm::vec2(1, view.extent().y)), colour::text);
    list.AddCircleFilled(im(middle), 11, colour::text);
    for (const float side : {-1.0F, 1.0F}) {
        list.AddTriangleFilled(im(middle + side * glm::vec2(8, 0)), im(middle + side * glm::vec2(2, 5)),
                               im(middle + side * glm::vec2(2, -5)), colour::canvas);
    }
    mark("wipe handle", {im(middle - 11.0F), im(middle + 11.0F)});
}

}  // namespace mipwright
