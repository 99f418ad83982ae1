#pragma once

#include "base/geometry.h"
#include "document/results.h"
#include "panels/frame.h"
#include "render/render_target.h"
#include "widgets/imgui_api.h"
#include "widgets/theme.h"

#include <functional>

namespace mipwright {

inline constexpr float pane_gap = 4;

// A padded area with a background. A size of 0 takes what is left, and one below 0 leaves that much.
void pane(const char* name, glm::vec2 size, const std::function<void()>& draw);

// The same without padding or scrolling, for pictures and for rows of other panes.
void bare_pane(const char* name, glm::vec2 size, const std::function<void()>& draw);

// A pane one row of controls high.
void toolbar(const char* name, const std::function<void()>& draw);

// Every workspace's layout: a view under its toolbar, between two panes whose widths the user drags.
struct PaneContents {
    std::function<void()> left;
    std::function<void()> tools;
    std::function<void()> view;
    std::function<void()> right;
    std::function<void()> below;  // Under the left pane and the view.
    float below_height = 0;
};
// `usual` widths hold until the user drags one.
void three_panes(Frame& frame, glm::vec2 usual, const PaneContents& contents);

// A window over the workspace, which the user moves, sizes and closes. It first shows at `share` of the room round it.
void floating_panel(const char* title, glm::vec2 size, glm::vec2 share, bool& is_open,
                    const std::function<void()>& draw);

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

enum class BannerAnswer { None, Remedy, Dismiss };
// A line of warning above a view, with a button for its remedy unless that is empty.
[[nodiscard]] BannerAnswer draw_banner(const std::string& words, std::string_view remedy);

}  // namespace mipwright
