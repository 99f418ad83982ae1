#include "panels/viewport.h"
#include "widgets/widgets.h"

#include <glm/common.hpp>

namespace mipwright {

Viewport Viewport::fill(const char* name, ImU32 background) {
    const glm::vec2 corner = vec(ImGui::GetCursorScreenPos());
    const glm::vec2 extent = glm::max(glm::floor(vec(ImGui::GetContentRegionAvail())), 1.0F);
    ImGui::InvisibleButton(name, im(extent), ImGuiButtonFlags_MouseButtonMask_);
    mark_last_item(name);
    ImGui::GetWindowDrawList()->AddRectFilled(im(corner), im(corner + extent), background);
    const bool carrying = ImGui::GetDragDropPayload() != nullptr;
    return {on_a_pixel(corner),
            {static_cast<int>(extent.x), static_cast<int>(extent.y)},
            ImGui::IsItemHovered(carrying ? ImGuiHoveredFlags_AllowWhenBlockedByActiveItem : 0),
            ImGui::IsItemActive()};
}

glm::vec2 Viewport::pointer() const {
    // Without a pointer ImGui gives -FLT_MAX, which no texel's number could hold.
    constexpr float far_outside = -1e5F;
    return glm::max(vec(ImGui::GetMousePos()) - corner, far_outside);
}

glm::vec2 Viewport::drag(ImGuiMouseButton button) const {
    return active && ImGui::IsMouseDragging(button) ? vec(ImGui::GetIO().MouseDelta) : glm::vec2(0);
}

bool Viewport::clicked() const {
    return hovered && ImGui::IsMouseReleased(ImGuiMouseButton_Left) && !has_dragged(ImGuiMouseButton_Left) &&
           GImGui->ActiveIdPreviousFrame == ImGui::GetItemID();
}

void show_picture(const RenderTarget& picture, glm::vec2 corner) {
    const glm::vec2 extent = glm::vec2(picture.size().width, picture.size().height) / display_scale();
    if (picture.size().area() > 0) {
        ImGui::GetWindowDrawList()->AddImage(texture_id(picture.texture_name()), im(corner), im(corner + extent),
                                             {0, 1}, {1, 0});
    }
}

void draw_staleness(const Viewport& view, bool has_picture, Freshness freshness) {
    if (freshness == Freshness::Current) {
        return;
    }
    const char* stopped = has_picture ? "Out of date. F5 tries again." : "Nothing to show. F5 tries again.";
    const glm::vec2 at = has_picture ? glm::vec2(view.extent().x / 2, 60) : view.extent() / 2.0F;
    draw_plate(view.corner + at, glm::vec2(0.5F), freshness == Freshness::Updating ? "Updating…" : stopped,
               colour::highlight);
}

}  // namespace mipwright
