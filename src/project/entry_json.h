#pragma once

#include "base/json_text.h"
#include "json_field.h"
#include "project/project.h"
#include "project/setting_table.h"
#include <nlohmann/json.hpp>

namespace mipwright {

// The entries of a project file, each with its reader beside its writer. What has its default is left out.
// A reader checks what an entry refers to against the parts of `project` that come before it in the file.

[[nodiscard]] Json group_json(const Settings& settings, SettingGroup group, SettingsOf owner);
// What the file leaves out keeps its value.
void read_group(const std::optional<JsonField>& json, SettingGroup group, SettingsOf owner, Settings& settings);

[[nodiscard]] Json cell_json(const Cell& cell);
[[nodiscard]] Cell read_cell(const JsonField& json, const Project& project);

[[nodiscard]] Json block_json(const Block& block);
[[nodiscard]] Block read_block(const JsonField& json, const Project& project);

[[nodiscard]] Tint read_tint(const JsonField& json);
// The index of one of the project's sources.
[[nodiscard]] int read_source_index(const JsonField& json, const Project& project);

}  // namespace mipwright
