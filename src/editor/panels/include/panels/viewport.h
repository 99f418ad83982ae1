#pragma once

#include "base/geometry.h"
#include "document/results.h"
#include "render/render_target.h"
#include "widgets/imgui_api.h"
#include "widgets/theme.h"

namespace mipwright {

// An area that takes every mouse button and fills what is left of the pane. It is the last item.
struct Viewport {
    glm::vec2 corner{};
    Size size;
    bool hovered = false;  // Also while something is dragged over it.
    bool active = false;   // A button went down on it and is still down.

    [[nodiscard]] static Viewport fill(const char* name, ImU32 background = colour::canvas);

    [[nodiscard]] glm::vec2 extent() const { return {size.width, size.height}; }
    // What its picture needs.
    [[nodiscard]] Size pixels() const { return {to_pixels(size.width), to_pixels(size.height)}; }
    // From the viewport's corner. Half a unit further on is the centre of the pixel that it is on.
    [[nodiscard]] glm::vec2 pointer() const;
    // This frame's movement of a drag with that button.
    [[nodiscard]] glm::vec2 drag(ImGuiMouseButton button) const;
    // Whether the left button came up where it went down.
    [[nodiscard]] bool clicked() const;
    [[nodiscard]] float wheel() const { return hovered ? ImGui::GetIO().MouseWheel : 0; }
};

void show_picture(const RenderTarget& picture, glm::vec2 corner);

// Says so over a view whose picture is not that of the project as it is.
void draw_staleness(const Viewport& view, bool has_picture, Freshness freshness);

}  // namespace mipwright
