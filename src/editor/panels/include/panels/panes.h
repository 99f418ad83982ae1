#pragma once

#include "panels/frame.h"
#include "panels/viewport.h"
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

enum class BannerAnswer { None, Remedy, Dismiss };
// A line of warning above a view, with a button for its remedy unless that is empty.
[[nodiscard]] BannerAnswer draw_banner(const std::string& words, std::string_view remedy);

}  // namespace mipwright
