#include "panels/pan_zoom.h"

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>

namespace mipwright {

void PanZoom::set_zoom(float zoom) {
    fitting_ = false;
    zoom_ = zoom;
}

void PanZoom::update(const Viewport& view, glm::vec2 image, glm::vec2 texels, glm::vec2 fitted, bool left_button_pans) {
    constexpr float zoom_per_notch = 1.4142135F;
    constexpr float largest_texel_pixels = 160;
    const glm::vec2 room = glm::max(view.extent() - 16.0F, 1.0F) / fitted;
    const float largest_fit = std::min(room.x, room.y);
    if (fitting_) {
        zoom_ = fit_ == Fit::WholePixels && largest_fit * display_scale() >= 1
                    ? std::floor(largest_fit * display_scale()) / display_scale()
                    : largest_fit;
        centre_ = glm::vec2(0.5F);
    }
    if (view.wheel() != 0) {
        const glm::vec2 offset = view.pointer() - view.extent() / 2.0F;
        const glm::vec2 under_pointer = centre_ + offset / (image * zoom_);
        const float closest = std::max(largest_texel_pixels * texels.x / image.x, 4 * largest_fit);
        set_zoom(std::clamp(zoom_ * std::pow(zoom_per_notch, view.wheel()), std::min(largest_fit / 8, 1.0F), closest));
        centre_ = under_pointer - offset / (image * zoom_);
    }
    const glm::vec2 drag = view.drag(ImGuiMouseButton_Middle) + view.drag(ImGuiMouseButton_Right) +
                           (left_button_pans ? view.drag(ImGuiMouseButton_Left) : glm::vec2(0));
    if (drag != glm::vec2(0)) {
        fitting_ = false;
        centre_ -= drag / (image * zoom_);
    }
    // A long, thin image stays visible.
    extent_ = glm::max(image * zoom_, 1.0F);
    origin_ = on_a_pixel(view.extent() / 2.0F - centre_ * extent_);
}

}  // namespace mipwright
