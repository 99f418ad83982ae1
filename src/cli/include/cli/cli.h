#pragma once

#include <filesystem>
#include <functional>
#include <vector>

namespace mipwright {

using EditorLauncher = std::function<void(const std::vector<std::filesystem::path>&)>;

// Runs a command, or the editor where the arguments name none. Returns the exit code.
[[nodiscard]] int run_command_line(int argc, const char* const* argv, const EditorLauncher& run_editor);

}  // namespace mipwright
