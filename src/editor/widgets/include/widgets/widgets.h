#pragma once

#include "widgets/landmarks.h"
#include "widgets/theme.h"

#include <functional>
#include <span>
#include <string>
#include <string_view>

namespace mipwright {

// Users' names go through these as they are: neither % nor ## means anything in them.
void text(std::string_view words, ImU32 ink = colour::text, Font face = Font::Text);
void wrapped_text(std::string_view words, ImU32 ink = colour::quiet_text, Font face = Font::Text);
// Ends in an ellipsis where it is wider than `width`.
void draw_text(glm::vec2 corner, float width, std::string_view words, ImU32 ink = colour::text, Font face = Font::Text);
[[nodiscard]] float text_width(std::string_view words, Font face = Font::Text);

// Leaves out its middle, where it is too wide: the names of a game's tiles differ most at their ends.
[[nodiscard]] std::string name_within(float width, const std::string& name, Font face = Font::Text);
// Leaves out its first folders, where it is too wide.
[[nodiscard]] std::string path_within(float width, const Path& path, Font face = Font::Text);
// Text on a dark plate, readable over any picture. `pivot` is the plate's point, from 0 to 1, that goes to `at`.
void draw_plate(glm::vec2 at, glm::vec2 pivot, std::string_view words, ImU32 ink = colour::text);

void heading(std::string_view words);
// For the last item, once the pointer has rested on it.
// `above` keeps it off what lies below, as a tab's contents do.
void tooltip(std::string_view words, bool above = false);
// Whether the pointer has moved away since that button last went down.
[[nodiscard]] bool has_dragged(ImGuiMouseButton mouse_button);
// Whether the right button has just come up on the last item, where it went down.
[[nodiscard]] bool is_right_clicked();

struct Button {
    const char* icon = nullptr;
    std::string_view label;  // Also its landmark.
    std::string_view tip;
    bool lit = false;  // For a switch that is on, and for a dialog's main button.
    bool enabled = true;
    bool icon_only = false;
    float width = 0;
    bool tip_above = false;
};
bool button(const Button& look);
[[nodiscard]] float width_of(const Button& look);
bool toggle(Button look, bool& value);

// A small button at the end of the row.
inline constexpr float icon_button_width = 28;
bool icon_button(const char* symbol, std::string_view name, std::string_view tip, bool enabled = true);

// A labelled row.
void checkbox(std::string_view label, std::string_view tip, bool& is_on);

// The name is its landmark. Returns whether the text changed.
bool text_field(std::string_view name, std::string& value, const char* hint = "");

struct Combo {
    std::string_view name;  // Its landmark.
    std::string_view shown;
    std::string_view tip;
    bool has_arrow = true;
};

// Calls `options` while its list is open.
void combo(const Combo& look, const std::function<void()>& options);
// A choice in the open combo that is called `combo`. Returns whether it was clicked.
bool option(std::string_view combo, std::string_view label, bool selected);

// A combo of those labels, which shows the chosen one.
template <typename Index>
void choice(std::string_view name, std::span<const std::string_view> labels, Index& chosen, std::string_view tip = {}) {
    const auto before = static_cast<std::size_t>(chosen);
    combo({name, labels[before], tip}, [&] {
        for (std::size_t index = 0; index < labels.size(); ++index) {
            chosen = option(name, labels[index], index == before) ? static_cast<Index>(index) : chosen;
        }
    });
}

// The look of a menu's items, for as long as `items` runs.
void menu_items(const std::function<void()>& items);
// Its landmark is "MENU/LABEL".
bool menu_item(std::string_view menu, const std::string& label, const std::string& shortcut = {}, bool enabled = true,
               bool ticked = false);
void submenu(const char* menu, const char* label, bool enabled, const std::function<void()>& items);

// A labelled row with a slider that stays in its range.
void slider(std::string_view label, std::string_view tip, float& value, glm::vec2 range, const char* format,
            ImGuiSliderFlags flags = 0);

// Joined buttons, of which one is lit. With a `width` they share it, equally if their labels then fit.
bool segments(std::span<const Button> choices, int& chosen, float width = 0);

// Continues the line so that something `width` wide ends at the right edge.
void align_right(float width);

// Puts a label on the left, and makes the next item fill the rest of the row.
void property(std::string_view label, std::string_view tip);
inline constexpr float list_row_gap = 1;
// A scrolling area for list rows. A height of 0 takes what is left.
void scrolling_rows(const char* name, float height, const std::function<void()>& draw);
// Draws only those that are in view.
void visible_rows(std::size_t count, float pitch, const std::function<void(int)>& draw);
// A row for a list, by default of its full width. Returns whether it was clicked, and leaves the row as the last item.
bool list_row(const std::string& landmark, bool selected, float height, float width = 0);
// Scrolls the current list no further than it takes. `top` counts from the start of its contents.
void scroll_into_view(float top, float height);

}  // namespace mipwright
