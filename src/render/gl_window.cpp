#include "render/gl_window.h"

#include "platform/system.h"

#include <glad/gl.h>

#include <SDL.h>
#include <fmt/core.h>

#include <algorithm>

namespace mipwright {
namespace {

MachineError no_opengl() {
    return {
        {}, fmt::format("OpenGL 3.3 is not available ({})", SDL_GetError()), "install or update the graphics driver"};
}

GLADapiproc find_function(const char* name) {
    return reinterpret_cast<GLADapiproc>(SDL_GL_GetProcAddress(name));
}

}  // namespace

GlWindow::Video::Video() {
    SDL_SetHint(SDL_HINT_VIDEO_ALLOW_SCREENSAVER, "1");
    SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
    SDL_SetHint(SDL_HINT_QUIT_ON_LAST_WINDOW_CLOSE, "0");
    SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
    // Otherwise SDL turns Ctrl-C into an event, which `render` would never read.
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    // With no display named, SDL's attempt at Wayland would only print an error that is none of ours.
    if (!has_display()) {
        SDL_SetHint(SDL_HINT_VIDEODRIVER, "offscreen");
    }
    if (SDL_InitSubSystem(SDL_INIT_VIDEO) != 0) {
        throw MachineError({}, fmt::format("there is no display ({})", SDL_GetError()),
                           "check DISPLAY and SDL_VIDEODRIVER");
    }
}

GlWindow::Video::~Video() {
    SDL_QuitSubSystem(SDL_INIT_VIDEO);
}

GlWindow::GlWindow(std::unique_ptr<Video> video, Rect place, unsigned flags)
    : video_(std::move(video)), window_(nullptr, SDL_DestroyWindow), context_(nullptr, SDL_GL_DeleteContext) {
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
    window_.reset(
        SDL_CreateWindow("mipwright", place.x, place.y, place.width, place.height, SDL_WINDOW_OPENGL | flags));
    if (!window_) {
        throw no_opengl();
    }
    context_.reset(SDL_GL_CreateContext(window_.get()));
    if (!context_ || gladLoadGL(find_function) < GLAD_MAKE_VERSION(3, 3)) {
        throw no_opengl();
    }
}

GlWindow GlWindow::on_display(const std::function<Rect()>& place) {
    auto video = std::make_unique<Video>();
    // SDL falls back to these drivers, whose windows nobody sees.
    const std::string_view driver = SDL_GetCurrentVideoDriver();
    if (driver == "offscreen" || driver == "dummy") {
        throw MachineError({}, "there is no display for the editor",
                           "start it from a desktop, or use a command from --help");
    }
    return {std::move(video), place(), SDL_WINDOW_RESIZABLE};
}

GlWindow GlWindow::hidden() {
    return {std::make_unique<Video>(), {0, 0, 1, 1}, SDL_WINDOW_HIDDEN};
}

}  // namespace mipwright
