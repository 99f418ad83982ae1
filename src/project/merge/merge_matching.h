#pragma once

#include "project/project.h"

// Which entries of two versions of a project are the same thing.
namespace mipwright {

// Gives the sources and cells of `side` the uids of their twins in `other`, where those have others.
void share_uids(Project& side, const Project& other);

enum class Kinship {
    Descendant,  // `side` came from `other`, so a block that has kept its ID is the same one.
    Sibling,     // Each may have given one ID to another block.
};

// For each block of `side` that has a twin among `others`, that one's ID. The two must share their uids.
[[nodiscard]] std::map<BlockId, BlockId> twin_blocks(const Project& side, const Project& other, Kinship kinship);

}  // namespace mipwright
