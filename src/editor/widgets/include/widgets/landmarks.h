#pragma once

#include "widgets/imgui_api.h"

#include <map>
#include <string>
#include <string_view>

namespace mipwright {

// Where the named widgets of the last frame are, so that tests can aim a real pointer at them.
using Landmarks = std::map<std::string, ImRect>;

// Marks cost nothing until they have somewhere to go. Null stops it.
void collect_landmarks_in(Landmarks* landmarks);
[[nodiscard]] bool collects_landmarks();

void mark(std::string_view name, const ImRect& area);
void mark_last_item(std::string_view name);

}  // namespace mipwright
