#pragma once

#include "atlas/block_table.h"

namespace mipwright {

// For each level of a cell's page, the largest change in 8-bit steps that a neighbour makes to a sample inside the
// cell. The sample's footprint is the longest that the table's sampler reads from that level alone. The result has a
// row for each of the table's cells.
[[nodiscard]] std::vector<std::vector<double>> bleed_of(const BakedAtlas& atlas, const BlockTable& table,
                                                        Progress& progress);

}  // namespace mipwright
