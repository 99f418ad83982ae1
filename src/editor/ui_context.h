#pragma once

#include "base/error.h"
#include "render/gl_window.h"

#include <functional>

namespace mipwright {

// ImGui, with our theme, tied to a window.
class UiContext {
public:
    UiContext(const GlWindow& window, const Path& fonts_folder);
    UiContext(const UiContext&) = delete;
    UiContext& operator=(const UiContext&) = delete;
    ~UiContext();

    // Draws one frame into the window's back buffer. `feed` gives ImGui its input first.
    static void frame(const std::function<void()>& feed, const std::function<void()>& draw);
};

}  // namespace mipwright
