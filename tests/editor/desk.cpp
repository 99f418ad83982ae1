#include "desk.h"

#include "render/grid_renderer.h"

#include <SDL.h>
#include <backends/imgui_impl_opengl3.h>

namespace mipwright::testing {

Desk::Desk()
    : ui(window, Path(ASSETS_FOLDER) / "fonts"), document([](const std::function<void()>& task) { task(); }),
      app(document, preferences, Path(ASSETS_FOLDER) / "sample/sample.mipwright") {
    collect_landmarks_in(&landmarks_);
    drop({write_three_tiles(folder / "tiles")});
    first_project_ = project();
}

void Desk::settle() {
    const auto feed = [&] {
        input_.feed(app);
        ImGui::GetIO().DisplaySize = {1280, 720};
        // Slow enough that two clicks are never a double click, and quick enough that no key repeats.
        ImGui::GetIO().DeltaTime = 0.1F;
    };
    for (int owed = 4; owed > 0; owed = input_.empty() && document.jobs().running().empty() ? owed - 1 : 4) {
        landmarks_.clear();
        ui.frame(feed, [&] { app.draw(); });
        if (const GLenum error = glGetError(); error != GL_NO_ERROR) {
            throw std::runtime_error("a frame left the OpenGL error " + std::to_string(error));
        }
    }
}

void Desk::send(const SDL_Event& event) {
    input_.push(event);
    settle();
}

void Desk::move(glm::vec2 to) {
    pointer_ = to;
    send({.motion = {.type = SDL_MOUSEMOTION, .x = pointer_.x, .y = pointer_.y}});
}

void Desk::hold(bool down, int button) {
    input_.push({.button = {.type = down ? SDL_MOUSEBUTTONDOWN : SDL_MOUSEBUTTONUP,
                            .button = static_cast<Uint8>(button),
                            .x = pointer_.x,
                            .y = pointer_.y}});
}

void Desk::click(glm::vec2 at) {
    move(at);
    hold(true);
    hold(false);
    settle();
}

void Desk::drag(glm::vec2 from, glm::vec2 to, int button) {
    move(from);
    hold(true, button);
    move((from + to) / 2.0F);
    move(to);
    hold(false, button);
    settle();
}

void Desk::scroll(int notches) {
    for (int notch = 0; notch < std::abs(notches); ++notch) {
        send({.wheel = {.type = SDL_MOUSEWHEEL, .y = notches > 0 ? 1 : -1}});
    }
}

void Desk::key_event(SDL_Keycode code, int modifiers, bool down) {
    input_.push({.key = {.type = down ? SDL_KEYDOWN : SDL_KEYUP,
                         .keysym = {SDL_GetScancodeFromKey(code), code, static_cast<Uint16>(modifiers)}}});
}

void Desk::hold_shift(bool down) {
    key_event(SDLK_LSHIFT, down ? KMOD_LSHIFT : 0, down);
}

void Desk::hold_control(bool down) {
    key_event(SDLK_LCTRL, down ? KMOD_LCTRL : 0, down);
}

void Desk::key(SDL_Keycode code, int modifiers) {
    key_event(code, modifiers, true);
    key_event(code, 0, false);
    settle();
}

void Desk::type(const std::string& text) {
    for (std::size_t start = 0; start < text.size();) {
        std::size_t end = start + 1;
        while (end < text.size() && (text[end] & 0xC0) == 0x80) {
            ++end;
        }
        SDL_Event event{.text = {.type = SDL_TEXTINPUT}};
        text.copy(std::begin(event.text.text), end - start, start);
        input_.push(event);
        start = end;
    }
    settle();
}

void Desk::enter(const std::string& text) {
    type(text);
    key(SDLK_RETURN);
}

void Desk::drop(const std::vector<Path>& paths) {
    drop_and_be_asked(paths);
    if (shown("dialog/") == "Add to the atlas") {
        click(shown("Only inspect").empty() ? "Only inspect" : "Start a new atlas");
    }
}

void Desk::drop_and_be_asked(const std::vector<Path>& paths) {
    for (const Path& path : paths) {
        input_.push({.drop = {.type = SDL_DROPFILE, .file = SDL_strdup(path.c_str())}});
    }
    send({.drop = {.type = SDL_DROPCOMPLETE}});
}

glm::vec2 Desk::point(const std::string& landmark, glm::vec2 share) const {
    const auto found = landmarks_.find(landmark);
    if (found == landmarks_.end()) {
        throw std::runtime_error("the editor shows no " + landmark);
    }
    return vec(found->second.Min) + vec(found->second.GetSize()) * share;
}

glm::vec2 Desk::in_grid(glm::vec3 point) const {
    const ImRect area = landmarks_.at("grid view");
    const Size size{static_cast<int>(area.GetWidth()), static_cast<int>(area.GetHeight())};
    return vec(area.Min) + overview_camera(first_project_, size).pixel_of(point, size).value();
}

std::string Desk::shown(const std::string& prefix) const {
    const auto found = landmarks_.lower_bound(prefix);
    return found != landmarks_.end() && found->first.starts_with(prefix) ? found->first.substr(prefix.size()) : "none";
}

TexelCodes Desk::colour_at(glm::vec2 pixel) {
    screen_.begin({1280, 720});
    ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
    return screen_.read().view().texel(static_cast<int>(pixel.x), static_cast<int>(pixel.y));
}

}  // namespace mipwright::testing
