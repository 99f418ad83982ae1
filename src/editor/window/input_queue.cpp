#include "window/input_queue.h"

#include "widgets/text_shaper.h"

#include <backends/imgui_impl_sdl.h>

#include <algorithm>

namespace mipwright {
namespace {

// Events of one order may share a frame; a Change has one to itself.
enum class Order { Any, Motion, Text, Change };

// Keys that only type letters need no frame of their own, so fast typing keeps up.
bool only_types(const SDL_Keysym& key) {
    return key.sym >= SDLK_SPACE && key.sym < SDLK_DELETE && (key.mod & KMOD_CTRL) == 0 && ImGui::GetIO().WantTextInput;
}

Order order_of(const SDL_Event& event) {
    switch (event.type) {
    case SDL_MOUSEMOTION:
        return Order::Motion;
    case SDL_TEXTINPUT:
        return Order::Text;
    case SDL_KEYDOWN:
    case SDL_KEYUP:
        return only_types(event.key.keysym) ? Order::Text : Order::Change;
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
        return Order::Change;
    default:
        return Order::Any;
    }
}

}  // namespace

void InputQueue::push(const SDL_Event& event) {
    events_.push_back({event});
    if (SDL_Window* window = event.type == SDL_DROPFILE ? SDL_GetWindowFromID(event.drop.windowID) : nullptr) {
        // While another program drags, the pointer's movements do not reach us.
        SDL_Event motion{.motion = {.type = SDL_MOUSEMOTION}};
        glm::ivec2 corner;
        SDL_GetGlobalMouseState(&motion.motion.x, &motion.motion.y);
        SDL_GetWindowPosition(window, &corner.x, &corner.y);
        motion.motion.x -= corner.x;
        motion.motion.y -= corner.y;
        events_.insert(events_.end() - 1, {motion});
    }
    if (event.type == SDL_DROPFILE || event.type == SDL_DROPTEXT) {
        events_.back().dropped = event.drop.file;
        SDL_free(event.drop.file);
    }
}

void InputQueue::take_key(const SDL_KeyboardEvent& key, App& app) {
    modifiers_ = key.keysym.mod;
    if (key.type != SDL_KEYDOWN || key.repeat != 0) {
        return;
    }
    ++presses_;
    // The digits are found by place, since some keyboards need Shift for them.
    const SDL_Scancode place = key.keysym.scancode;
    const int code =
        place >= SDL_SCANCODE_1 && place <= SDL_SCANCODE_9 ? SDLK_1 + (place - SDL_SCANCODE_1) : key.keysym.sym;
    if ((modifiers_ & (KMOD_ALT | KMOD_GUI)) == 0) {
        app.press({code, (modifiers_ & KMOD_CTRL) != 0, (modifiers_ & KMOD_SHIFT) != 0});
    }
}

void InputQueue::take(const Event& event, App& app) {
    constexpr std::array<int, 3> imgui_button_order{SDL_BUTTON_LEFT, SDL_BUTTON_RIGHT, SDL_BUTTON_MIDDLE};
    const SDL_Event& sdl = event.sdl;
    switch (sdl.type) {
    case SDL_MOUSEMOTION:
        pointer_ = glm::vec2(sdl.motion.x, sdl.motion.y);
        return;
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
        if (const auto* button = std::ranges::find(imgui_button_order, sdl.button.button);
            button != imgui_button_order.end()) {
            buttons_.at(button - imgui_button_order.begin()) = sdl.type == SDL_MOUSEBUTTONDOWN;
        }
        pointer_ = glm::vec2(sdl.button.x, sdl.button.y);
        presses_ += sdl.type == SDL_MOUSEBUTTONDOWN ? 1 : 0;
        return;
    case SDL_MOUSEWHEEL:
        ++presses_;
        break;
    case SDL_KEYDOWN:
    case SDL_KEYUP:
        take_key(sdl.key, app);
        break;
    case SDL_TEXTINPUT:
        ImGui::GetIO().AddInputCharactersUTF8(TextShaper::current().typable(sdl.text.text).c_str());
        return;
    case SDL_WINDOWEVENT:
        if (sdl.window.event == SDL_WINDOWEVENT_LEAVE && std::ranges::count(buttons_, true) == 0) {
            pointer_.reset();
        } else if (sdl.window.event == SDL_WINDOWEVENT_FOCUS_GAINED) {
            app.gain_focus();
        } else if (sdl.window.event == SDL_WINDOWEVENT_CLOSE) {
            // It need not be the last window: scoring on the driver keeps a hidden one.
            app.ask(Command::Quit);
        }
        break;
    case SDL_DROPFILE:
        dropped_.push_back(event.dropped);
        return;
    case SDL_DROPCOMPLETE:
        if (!dropped_.empty()) {
            app.drop(std::exchange(dropped_, {}));
        }
        return;
    case SDL_QUIT:
        app.ask(Command::Quit);
        return;
    default:
        break;
    }
    ImGui_ImplSDL2_ProcessEvent(&sdl);
}

void InputQueue::feed(App& app) {
    for (Order taken = Order::Any; !events_.empty() && taken != Order::Change; events_.pop_front()) {
        const Order next = order_of(events_.front().sdl);
        if (next != Order::Any && taken != Order::Any && next != taken) {
            break;
        }
        taken = next == Order::Any ? taken : next;
        take(events_.front(), app);
    }

    ImGuiIO& io = ImGui::GetIO();
    io.MousePos = im(pointer_.value_or(glm::vec2(-FLT_MAX)));
    std::ranges::copy(buttons_, std::begin(io.MouseDown));
    io.KeyCtrl = (modifiers_ & KMOD_CTRL) != 0;
    io.KeyShift = (modifiers_ & KMOD_SHIFT) != 0;
    io.KeyAlt = (modifiers_ & KMOD_ALT) != 0;
}

}  // namespace mipwright
