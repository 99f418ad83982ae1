#pragma once

#include "project/project.h"

#include <string>

namespace mipwright {

// What tells one step of the history from others of its kind: "Filter: kaiser", "stone and 2 more". May be empty.
[[nodiscard]] std::string change_text(const Project& before, const Project& after);

}  // namespace mipwright
