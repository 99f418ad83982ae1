#pragma once

#include "project/project.h"

#include <string>
#include <string_view>

namespace mipwright {

inline constexpr std::string_view project_extension = ".mipwright";
inline constexpr std::string_view project_format = "mipwright-project";
inline constexpr int project_version = 1;

[[nodiscard]] bool has_project_extension(const Path& file);

// The contents of `file`, with images named relative to its folder.
[[nodiscard]] std::string project_text(const Project& project, const Path& file);

// Reads the contents of `file`. Throws InputError, naming the file and the place in it.
[[nodiscard]] Project parse_project(std::string_view text, const Path& file);

}  // namespace mipwright
