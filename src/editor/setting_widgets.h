#pragma once

#include "frame.h"
#include "project/setting_table.h"

namespace mipwright {

// A row for each of the project's settings in the group, less those named. A change becomes an edit.
void draw_project_settings(Frame& frame, SettingGroup group, std::initializer_list<std::string_view> left_out = {});

// The mip settings that the subject is made with: a texture's own, or the atlas's.
void draw_subject_settings(Frame& frame, std::initializer_list<std::string_view> left_out = {});

}  // namespace mipwright
