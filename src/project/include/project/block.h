#pragma once

#include "base/shared.h"
#include "project/cell.h"
#include "project/settings.h"

namespace mipwright {

// The number that a game saves in its worlds.
using BlockId = int;
// Engines often carry an ID as a float, which holds every whole number up to here.
inline constexpr BlockId max_block_id = (1 << 24) - 1;

// Both ends are included.
struct IdRange {
    BlockId first = 0;
    BlockId last = 0;

    [[nodiscard]] bool contains(BlockId id) const { return id >= first && id <= last; }
    bool operator==(const IdRange&) const = default;
};

// What a source last said of a block. A sync changes only what the user has left so.
struct BlockOrigin {
    int source = 0;
    std::string key;
    Shared<Appearance> appearance;

    bool operator==(const BlockOrigin&) const = default;
};

struct Block {
    BlockId id = 0;
    std::string name;
    Shared<Appearance> appearance;
    std::optional<AlphaMode> alpha_mode;  // Empty: its source's, or else the project's.
    std::optional<BlockOrigin> origin;
    std::optional<BlockId> first_id;  // Set once it has had another.
    std::string group;                // Empty: none.
    UnknownKeys unknown;

    [[nodiscard]] const Shape& shape() const { return *appearance->look().shape; }
    [[nodiscard]] std::optional<AlphaMode> own_alpha_mode() const {
        return alpha_mode ? alpha_mode : appearance->alpha_mode;
    }
    bool operator==(const Block&) const = default;
};

}  // namespace mipwright
