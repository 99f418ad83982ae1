#pragma once

#include "base/error.h"
#include "render/gl_window.h"
#include "widgets/text_shaper.h"

#include <functional>
#include <optional>

namespace mipwright {

// ImGui, with our theme, tied to a window.
class UiContext {
public:
    // Layout is in units of `scale` pixels. Text and pictures are drawn at the size that they take on the screen.
    UiContext(const GlWindow& window, const Path& fonts_folder, float scale = 1);
    UiContext(const UiContext&) = delete;
    UiContext& operator=(const UiContext&) = delete;
    ~UiContext();

    // Draws one frame into the window's back buffer. `feed` gives ImGui its input first, in pixels.
    void frame(const std::function<void()>& feed, const std::function<void()>& draw);
    // Between frames, after the first.
    void set_scale(float scale);

private:
    void make_fonts(float scale);

    Path fonts_folder_;
    std::optional<TextShaper> text_shaper_;
};

}  // namespace mipwright
