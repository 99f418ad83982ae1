#pragma once

#include "atlas/block_table.h"

namespace mipwright {

// A face that shows part of a cell, into which the mips mix the rest.
struct PartialFace {
    std::string block;
    std::string face;
    std::string cell;
    Rect rect;  // The part, in the cell's texels.
    int first_level = 0;
};

// For each face of each block, its part that bleeds first. The earliest come first.
[[nodiscard]] std::vector<PartialFace> bleeding_faces(const BlockTable& table, Progress& progress);

}  // namespace mipwright
