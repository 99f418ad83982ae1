#pragma once

#include "panels/frame.h"

namespace mipwright {

// What stands round the workspace.
inline constexpr std::array workspace_commands{Command::ShowMips, Command::ShowDistance, Command::ShowAtlas,
                                               Command::ShowLibrary};

// For Undo and Redo, the step that they would take. Empty for other commands.
[[nodiscard]] std::optional<std::string_view> history_step(Command command, const History& history);

void draw_menu_bar(Frame& frame, const History& history);
void draw_workspace_bar(Frame& frame, const Document& document);

inline constexpr float status_bar_height = 28;
void draw_status_bar(Frame& frame, const Notices& notices);

// In place of a workspace that has nothing to show: says what to do.
void draw_empty_state(Frame& frame);

// Errors and warnings stay until they are dismissed. Good news goes by itself.
void draw_notices(Frame& frame, Notices& notices);
// Its icon and that icon's colour.
[[nodiscard]] std::pair<const char*, ImU32> look_of(const Notice& notice);
[[nodiscard]] std::optional<Mention> subject_of(const Frame& frame, const Notice& notice);
// A row for each, which opens it.
void draw_recent_files(Frame& frame, float width, std::size_t most);

}  // namespace mipwright
