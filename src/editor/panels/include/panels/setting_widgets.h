#pragma once

#include "panels/frame.h"
#include "project/setting_table.h"

namespace mipwright {

// One row. Returns whether the value changed. `in_effect` has what automatic values have come to.
bool draw_setting(const Setting& setting, Settings& settings, const Settings& in_effect);
// Under its row: the rule that gave a texture the value, or that it is its own. Returns whether the user has left it
// to the rules.
[[nodiscard]] bool draw_setting_origin(const Project& project, const Path& texture, const Setting& setting);
// A line under a row, with a small button unless its label is empty. Returns whether that was pressed.
bool draw_setting_note(const Setting& setting, const std::string& words, ImU32 ink, const Button& look = {});
// Whether it is among the few that most textures and rules need.
[[nodiscard]] bool is_everyday(const Setting& setting);

}  // namespace mipwright
