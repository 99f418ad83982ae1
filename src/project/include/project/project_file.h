#pragma once

#include "project/project.h"

#include <string>
#include <string_view>

namespace mipwright {

inline constexpr std::string_view project_extension = ".mipwright";
inline constexpr std::string_view project_format = "mipwright-project";
inline constexpr int project_version = 2;

[[nodiscard]] bool has_project_extension(const Path& file);

// In both of these, images are named relative to the folder of `file`. If that is empty, paths stay as they are.

[[nodiscard]] std::string project_text(const Project& project, const Path& file);

// A merge that keeps both sides can leave a block twice, or two blocks with one ID.
enum class DoubledBlocks { Refuse, KeepFirst, KeepLast };

// Throws InputError, naming the file and the place in it.
[[nodiscard]] Project parse_project(std::string_view text, const Path& file,
                                    DoubledBlocks doubled = DoubledBlocks::Refuse);

}  // namespace mipwright
