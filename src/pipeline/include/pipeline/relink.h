#pragma once

#include "project/project.h"

namespace mipwright {

// The first source or texture that is not where the project says. Empty if all are.
[[nodiscard]] Path first_missing_path(const Project& project);

// `missing` is now at `found`. Whatever else is missing follows, if it has moved the same way.
[[nodiscard]] Project relinked(Project project, const Path& missing, const Path& found);

}  // namespace mipwright
