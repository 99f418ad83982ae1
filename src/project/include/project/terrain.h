#pragma once

#include "project/project.h"

namespace mipwright {

// Rolling hills, for judging repetition and seams.
struct Terrain {
    static constexpr int longest_side = 512;
    static constexpr int greatest_height = 64;

    std::vector<BlockId> blocks;  // From the valleys up. Each gets an equal share of the ground.
    int side = 48;
    int height = 8;
    int seed = 1;

    // Only those that can be seen from above or from a side.
    [[nodiscard]] std::vector<Instance> instances() const;
};

}  // namespace mipwright
