#pragma once

#include "base/diagnostic.h"

#include <functional>
#include <vector>

namespace mipwright {

using EditorLauncher = std::function<void(const std::vector<Path>&)>;

// Runs a command, or the editor where the arguments name none. Returns the exit code.
[[nodiscard]] int run_command_line(int argc, const char* const* argv, const EditorLauncher& run_editor);

}  // namespace mipwright
