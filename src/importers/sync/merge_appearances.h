#pragma once

#include "project/block.h"

#include <functional>

namespace mipwright {

using FaceRule = std::function<bool(CellId from, CellId to)>;

// The user's design, with the source's changes since `base` wherever the user has made none.
// A face goes from one cell to another only if `may_change` says so.
[[nodiscard]] Appearance merged_appearance(const Appearance& base, const Appearance& users, const Appearance& sources,
                                           const FaceRule& may_change);

}  // namespace mipwright
