#pragma once

#include "base/geometry.h"

#include <functional>
#include <memory>

struct SDL_Window;

namespace mipwright {

// A window with a current OpenGL 3.3 core context. Everything else in this library needs one to be alive.
// Both makers throw MachineError where there is none to be had.
class GlWindow {
public:
    // `place` may ask SDL about the screens.
    [[nodiscard]] static GlWindow on_display(const std::function<Rect()>& place);
    // Works without a display.
    [[nodiscard]] static GlWindow hidden();

    [[nodiscard]] SDL_Window* handle() const { return window_.get(); }
    [[nodiscard]] void* context() const { return context_.get(); }

private:
    struct Video {
        Video();
        Video(const Video&) = delete;
        Video& operator=(const Video&) = delete;
        ~Video();
    };

    GlWindow(std::unique_ptr<Video> video, Rect place, unsigned flags);

    std::unique_ptr<Video> video_;
    std::unique_ptr<SDL_Window, void (*)(SDL_Window*)> window_;
    std::unique_ptr<void, void (*)(void*)> context_;
};

}  // namespace mipwright
