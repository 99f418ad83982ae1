#include "shell/screen.h"

#include <SDL_events.h>
#include <SDL_video.h>

#include <algorithm>
#include <cmath>

namespace mipwright {
namespace {

constexpr Size smallest_window{1120, 680};

Size scaled_by(double scale, Size units) {
    return {static_cast<int>(units.width * scale), static_cast<int>(units.height * scale)};
}

Rect usable_part_of(int display) {
    SDL_Rect area{0, 0, smallest_window.width, smallest_window.height};
    SDL_GetDisplayUsableBounds(display, &area);
    return {area.x, area.y, area.w, area.h};
}

// The one that holds most of the window.
int display_of(const Preferences& preferences) {
    const auto share = [&](int display) {
        return usable_part_of(display).overlap(preferences.window.value_or(Rect())).size().area();
    };
    int best = 0;
    for (int display = 1; display < SDL_GetNumVideoDisplays(); ++display) {
        best = share(display) > share(best) ? display : best;
    }
    return best;
}

double down_to_a_quarter(double scale) {
    return std::clamp(std::floor(4 * scale) / 4, 1.0, greatest_scale);
}

// A cramped window is better than one that leaves the screen.
Size least_size_on(Rect screen, double scale) {
    const Size least = scaled_by(scale, smallest_window);
    return {std::min(least.width, screen.width), std::min(least.height, screen.height)};
}

Rect kept_on(Rect screen, Rect window, double scale) {
    const Size least = least_size_on(screen, scale);
    const Size size{std::clamp(window.width, least.width, screen.width),
                    std::clamp(window.height, least.height, screen.height)};
    return {std::max(std::min(window.x, screen.right() - size.width), screen.x),
            std::max(std::min(window.y, screen.bottom() - size.height), screen.y), size.width, size.height};
}

Rect place_of(const GlWindow& window) {
    Rect place;
    SDL_GetWindowPosition(window.handle(), &place.x, &place.y);
    SDL_GetWindowSize(window.handle(), &place.width, &place.height);
    return place;
}

void move_to(const GlWindow& window, Rect place) {
    if (const Rect now = place_of(window); now.x != place.x || now.y != place.y) {
        SDL_SetWindowPosition(window.handle(), place.x, place.y);
    }
}

}  // namespace

double largest_scale(const Preferences& preferences) {
    const Rect screen = usable_part_of(display_of(preferences));
    return down_to_a_quarter(
        std::min(1.0 * screen.width / smallest_window.width, 1.0 * screen.height / smallest_window.height));
}

double scale_for(const Preferences& preferences) {
    constexpr float usual_dots_per_inch = 96;
    float density = usual_dots_per_inch;
    SDL_GetDisplayDPI(display_of(preferences), nullptr, &density, nullptr);
    return std::min(preferences.scale.value_or(down_to_a_quarter(density / usual_dots_per_inch + 0.06)),
                    largest_scale(preferences));
}

Rect first_window_place(const Preferences& preferences, double scale) {
    const Rect screen = usable_part_of(display_of(preferences));
    const Size roomy = scaled_by(scale, {1920, 1080});
    const Rect centred{screen.x + (screen.width - roomy.width) / 2, screen.y + (screen.height - roomy.height) / 2,
                       roomy.width, roomy.height};
    return kept_on(screen, preferences.window.value_or(centred), scale);
}

void restore_window(const GlWindow& window, const Preferences& preferences, double scale) {
    // A window manager has moved it by the size of its frame.
    SDL_PumpEvents();
    if (preferences.window) {
        move_to(window, first_window_place(preferences, scale));
    }
    fit_window_to_scale(window, scale);
    if (preferences.maximised) {
        SDL_MaximizeWindow(window.handle());
    }
}

void fit_window_to_scale(const GlWindow& window, double scale) {
    const Rect screen = usable_part_of(SDL_GetWindowDisplayIndex(window.handle()));
    const Size least = least_size_on(screen, scale);
    const Rect before = place_of(window);
    SDL_SetWindowMinimumSize(window.handle(), least.width, least.height);
    if (before.width < least.width || before.height < least.height) {
        move_to(window, kept_on(screen, before, scale));
    }
}

void remember_window(const GlWindow& window, Preferences& preferences) {
    const Uint32 flags = SDL_GetWindowFlags(window.handle());
    if ((flags & SDL_WINDOW_MINIMIZED) == 0) {
        preferences.maximised = (flags & SDL_WINDOW_MAXIMIZED) != 0;
        preferences.window = preferences.maximised ? preferences.window : place_of(window);
    }
}

}  // namespace mipwright
