#pragma once

#include "blocks/shapes.h"

// A cube whose faces lose their border towards neighbours of the same block, as panes of connected glass do.
// A mask has a bit for each neighbour in a face's plane, clockwise from the one above.
namespace mipwright {

inline constexpr std::size_t edge_tile_count = 16;  // Corners are taken to follow their edges.
inline constexpr std::size_t blob_tile_count = 47;

// What each tile of a set is for, in ascending order. The 16 count up 1, right 2, down 4 and left 8.
[[nodiscard]] const std::vector<int>& tile_masks(std::size_t count);
[[nodiscard]] int tile_for(int mask, std::size_t count);
// The same for each of the 256 masks.
[[nodiscard]] std::vector<int> tiles_by_mask(std::size_t count);
// The tile that OptiFine's sets number so.
[[nodiscard]] int tile_in_optifine_order(int number);

// For each bit of a mask.
[[nodiscard]] std::array<glm::ivec3, 8> steps_round(Direction side);
// One side of a cube, by itself.
[[nodiscard]] const Shape& cube_side(Direction side);

}  // namespace mipwright
