#pragma once

#include "project/block.h"

#include <functional>

namespace mipwright {

using FaceRule = std::function<bool(CellId from, CellId to)>;

// The user's design, with the source's changes since `base` wherever the user has made none.
// A face goes from one cell to another only if `may_change` says so.
[[nodiscard]] Design merged_design(const Design& base, const Design& users, const Design& sources,
                                   const FaceRule& may_change);

}  // namespace mipwright
