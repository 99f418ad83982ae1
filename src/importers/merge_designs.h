#pragma once

#include "project/block.h"

#include <set>

namespace mipwright {

// The user's design, with the source's changes since `base` wherever the user has made none.
// A face that shows one of `staying` keeps it.
[[nodiscard]] Design merged_design(const Design& base, const Design& users, const Design& sources,
                                   const std::set<CellId>& staying);

}  // namespace mipwright
