#pragma once

#include "base/camera.h"
#include "project/project.h"

#include <vector>

namespace mipwright {

// The least and the greatest position, both included.
struct GridBox {
    glm::ivec3 low{};
    glm::ivec3 high{};

    [[nodiscard]] static GridBox between(glm::ivec3 first, glm::ivec3 second);
    [[nodiscard]] std::vector<glm::ivec3> positions() const;
    [[nodiscard]] bool contains(glm::ivec3 position) const;
};

// Only the origin for an empty grid.
[[nodiscard]] GridBox bounds_of(const std::vector<Instance>& instances);

// One of each block in a square on the floor, spaced so that their sides show.
[[nodiscard]] std::vector<Instance> one_of_each(const std::vector<Block>& blocks);

// In any order, since a change of IDs leaves the blocks where they stand.
[[nodiscard]] bool shows_one_of_each(const Project& project);

// A grid that showed one of each block goes on doing so.
void follow_with_grid(const Project& before, Project& after);

// The instances of one block that touch the one at `start`, directly or through each other.
[[nodiscard]] std::vector<glm::ivec3> connected_positions(const Project& project, glm::ivec3 start);

// From the south-east and above, with every instance in view. One of each block is seen from the north-west, if that is
// where any has its front.
[[nodiscard]] Camera overview_camera(const Project& project, Size viewport);

}  // namespace mipwright
