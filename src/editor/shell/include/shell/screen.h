#pragma once

#include "document/preferences.h"
#include "render/gl_window.h"

// Where the editor's window stands, and how large its contents are drawn.
namespace mipwright {

// The greatest scale at which the smallest window fits its screen.
[[nodiscard]] double largest_scale(const Preferences& preferences);
// The one that was chosen, as far as it fits, or else what the screen's density calls for.
[[nodiscard]] double scale_for(const Preferences& preferences);

// Where it last was, if that is still on a screen. Otherwise it takes most of the first.
[[nodiscard]] Rect first_window_place(const Preferences& preferences, double scale);
void restore_window(const GlWindow& window, const Preferences& preferences, double scale);
// Makes it larger, if it must be.
void fit_window_to_scale(const GlWindow& window, double scale);
void remember_window(const GlWindow& window, Preferences& preferences);

}  // namespace mipwright
