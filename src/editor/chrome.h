#pragma once

#include "frame.h"

namespace mipwright {

// What stands round the workspace.
void draw_menu_bar(Frame& frame, const History& history);
void draw_workspace_bar(Frame& frame, const Document& document);

inline constexpr float status_bar_height = 28;
void draw_status_bar(const Frame& frame, const Jobs& jobs);

// In place of a workspace that has nothing to show: says what to do.
void draw_empty_state(Frame& frame);

// Errors and warnings stay until they are dismissed. Good news goes by itself.
void draw_notices(Notices& notices, Workspace workspace);

}  // namespace mipwright
