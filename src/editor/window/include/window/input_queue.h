#pragma once

#include "shell/app.h"

#include <SDL_events.h>

#include <deque>

namespace mipwright {

// ImGui 1.86 sees only the state at each frame, so a click or a key shorter than a frame would be lost.
// Events wait here, and each frame takes at most one change of a button or key.
class InputQueue {
public:
    void push(const SDL_Event& event);
    [[nodiscard]] bool empty() const { return events_.empty(); }

    // Call it after the backend's NewFrame, whose view of the mouse it replaces, and before ImGui's.
    void feed(App& app);

    // Presses of buttons and keys, and turns of the wheel, so far.
    [[nodiscard]] int presses() const { return presses_; }

private:
    struct Event {
        SDL_Event sdl;
        Path dropped;
    };

    void take(const Event& event, App& app);
    void take_key(const SDL_KeyboardEvent& key, App& app);

    std::deque<Event> events_;
    std::vector<Path> dropped_;
    std::optional<glm::vec2> pointer_;
    std::array<bool, 3> buttons_{};
    unsigned modifiers_ = 0;
    int presses_ = 0;
};

}  // namespace mipwright
