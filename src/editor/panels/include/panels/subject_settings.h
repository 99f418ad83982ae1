#pragma once

#include "panels/frame.h"
#include "project/setting_table.h"

namespace mipwright {

// A row for each setting in the group, less those named. Returns whether one changed.
bool draw_settings(Frame& frame, SettingGroup group, Settings& settings,
                   const std::vector<std::string_view>& left_out = {});

// The same for the project's own, where a change becomes an edit.
void draw_project_settings(Frame& frame, SettingGroup group, const std::vector<std::string_view>& left_out = {});

// One row, by its key.
void draw_one_setting(const Frame& frame, SettingGroup group, std::string_view key, Settings& settings);

// The mip settings that the subject is made with: a texture's own, or the atlas's.
[[nodiscard]] MipSettings subject_mips(const Frame& frame);

[[nodiscard]] Edit set_subject_mips(const Frame& frame, const MipSettings& mips);

void draw_subject_settings(Frame& frame);

// The subject's sampler; or, with `viewing`, its size in the world and the screen.
void draw_subject_sampler(Frame& frame, bool viewing);

}  // namespace mipwright
