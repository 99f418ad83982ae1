#pragma once

#include "render/render_target.h"
#include "shell/app.h"
#include "support.h"
#include "window/input_queue.h"
#include "window/ui_context.h"

namespace mipwright::testing {

// The whole editor at 1280x720 without a window on screen, opened on three tiles. It is fed SDL's events.
class Desk {
public:
    Desk();

    void move(glm::vec2 to);
    void hold(bool down, int button = SDL_BUTTON_LEFT);
    void click(glm::vec2 at);
    void click(const std::string& landmark) { click(point(landmark)); }
    void drag(glm::vec2 from, glm::vec2 to, int button = SDL_BUTTON_LEFT);
    void scroll(int notches);
    void hold_shift(bool down);
    void hold_control(bool down);
    void key(SDL_Keycode code, int modifiers = 0);
    void type(const std::string& text);
    void enter(const std::string& text);
    // Opens them, and declines to add them to the atlas.
    void drop(const std::vector<Path>& paths);
    void drop_and_be_asked(const std::vector<Path>& paths);
    void send(const SDL_Event& event);

    [[nodiscard]] glm::vec2 point(const std::string& landmark, glm::vec2 share = glm::vec2(0.5F)) const;
    // Where a point of the scene is in the grid view, while its camera is as it was at first.
    [[nodiscard]] glm::vec2 in_grid(glm::vec3 point) const;
    // Of the last frame.
    [[nodiscard]] TexelCodes colour_at(glm::vec2 pixel);
    // The rest of the first landmark that starts so, or "none".
    [[nodiscard]] std::string shown(const std::string& prefix) const;
    [[nodiscard]] const Project& project() const { return document.project(); }

    TempFolder folder;
    GlWindow window = GlWindow::hidden();
    UiContext ui;
    Document document;
    Preferences preferences;
    App app;

private:
    void settle();
    void key_event(SDL_Keycode code, int modifiers, bool down);

    InputQueue input_;
    RenderTarget screen_;
    Landmarks landmarks_;
    Project first_project_;
    glm::ivec2 pointer_{};
};

}  // namespace mipwright::testing
