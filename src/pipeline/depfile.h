#pragma once

#include "platform/files.h"

#include <set>

namespace mipwright {

using Dependencies = std::set<Path>;

// What a build tool can watch: a ZIP for its members, and for a file that is gone, the folder that it would return to.
// A model brings the other files that it is read from.
[[nodiscard]] Dependencies dependencies_among(std::span<const Path> inputs);

// For Ninja and Make.
[[nodiscard]] std::string depfile_text(const Path& target, const Dependencies& dependencies);

// A target whose contents did not change, but which is older than an input, would make the build run for ever.
void bring_up_to_date(const Path& target, const Dependencies& dependencies);

}  // namespace mipwright
