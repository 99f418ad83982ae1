#pragma once

#include "atlas/block_table.h"

// How a block stands among its neighbours. The preview, picking and the exports' demos all ask here, and each engine's
// helper follows the same rules.
namespace mipwright {

// Engines carry a bit for each in two half floats. Later patches are always drawn, which costs time but looks the same.
inline constexpr int most_hidden_patches = 20;
// Nothing farther away, in steps along the axes, changes how a block stands.
inline constexpr int reach_of_neighbours = 2;

struct Neighbour {
    const TableBlock* block = nullptr;  // Null where the place is empty.
    const Instance* instance = nullptr;
};
using NeighbourAt = std::function<Neighbour(glm::ivec3 step)>;

struct Piece {
    const Shape* shape = nullptr;
    int look = 0;    // An index into the block's.
    int hidden = 0;  // A bit for each patch.
};

struct Standing {
    int state = 0;  // An index into the block's, after joining.
    int variant = 0;
    Piece whole;
    std::vector<Piece> sides;  // Of a cube with joined tiles: those that show. They are drawn in place of the whole.

    [[nodiscard]] std::span<const Piece> pieces() const {
        return sides.empty() ? std::span(&whole, 1) : std::span(sides);
    }
};

[[nodiscard]] Standing standing_of(const TableBlock& block, const Instance& instance, const NeighbourAt& neighbour_at);
// `table` is made from `project`.
[[nodiscard]] Standing standing_in(const Project& project, const BlockTable& table, const Instance& instance);

}  // namespace mipwright
