#include "project/grid.h"

#include <glm/common.hpp>

#include <cmath>

namespace mipwright {

GridBox GridBox::between(glm::ivec3 first, glm::ivec3 second) {
    return {glm::min(first, second), glm::max(first, second)};
}

bool GridBox::contains(glm::ivec3 position) const {
    return glm::clamp(position, low, high) == position;
}

std::vector<glm::ivec3> GridBox::positions() const {
    std::vector<glm::ivec3> all;
    for (int y = low.y; y <= high.y; ++y) {
        for (int z = low.z; z <= high.z; ++z) {
            for (int x = low.x; x <= high.x; ++x) {
                all.emplace_back(x, y, z);
            }
        }
    }
    return all;
}

GridBox bounds_of(const std::vector<Instance>& instances) {
    if (instances.empty()) {
        return {};
    }
    GridBox box{instances.front().position, instances.front().position};
    for (const Instance& instance : instances) {
        box = {glm::min(box.low, instance.position), glm::max(box.high, instance.position)};
    }
    return box;
}

std::vector<Instance> one_of_each(const std::vector<Block>& blocks) {
    constexpr int spacing = 2;
    const int columns = static_cast<int>(std::ceil(std::sqrt(blocks.size())));
    std::vector<Instance> instances;
    for (const Block& block : blocks) {
        const int index = static_cast<int>(instances.size());
        instances.push_back({{index % columns * spacing, 0, index / columns * spacing}, block.id});
    }
    return instances;
}

bool shows_one_of_each(const Project& project) {
    std::set<BlockId> shown;
    return std::ranges::equal(*project.instances, one_of_each(*project.blocks),
                              [&](Instance is, const Instance& usual) {
                                  const bool is_first = shown.insert(std::exchange(is.block, usual.block)).second;
                                  is.state = usual.state;
                                  return is_first && is == usual;
                              });
}

void follow_with_grid(const Project& before, Project& after) {
    if (!after.blocks.is(before.blocks) && shows_one_of_each(before)) {
        after.instances = one_of_each(*after.blocks);
    }
}

std::vector<glm::ivec3> connected_positions(const Project& project, glm::ivec3 start) {
    const Instance* first = project.find_instance(start);
    if (first == nullptr) {
        return {};
    }
    std::vector<bool> seen(project.instances->size());
    std::vector<glm::ivec3> found;
    const auto visit = [&](glm::ivec3 position) {
        const Instance* instance = project.find_instance(position);
        if (instance != nullptr && instance->block == first->block && !seen[instance - project.instances->data()]) {
            seen[instance - project.instances->data()] = true;
            found.push_back(position);
        }
    };
    visit(start);
    for (std::size_t next = 0; next < found.size(); ++next) {  // NOLINT(modernize-loop-convert): it grows.
        for (int axis = 0; axis < 3; ++axis) {
            glm::ivec3 step{};
            step[axis] = 1;
            visit(found[next] + step);
            visit(found[next] - step);
        }
    }
    return found;
}

Camera overview_camera(const Project& project, Size viewport) {
    const auto has_front = [](const Block& block) {
        const Variant& look = block.appearance->look();
        return std::ranges::count(block.appearance->state_names, "facing") > 0 ||
               look.faces[look.shape->face_for(FaceRole::Front)].cell !=
                   look.faces[look.shape->face_for(FaceRole::Side)].cell;
    };
    const bool shows_fronts = std::ranges::any_of(*project.blocks, has_front) &&
                              project.instances->size() == project.blocks->size() && shows_one_of_each(project);
    Camera camera{.yaw_degrees = shows_fronts ? -148.0F : 32.0F, .pitch_degrees = 32, .field_of_view_degrees = 35};
    std::vector<glm::vec3> centres;
    for (const Instance& instance : *project.instances) {
        centres.emplace_back(instance.position);
    }
    constexpr float block_radius = 0.87F;
    constexpr float bare_floor_radius = 4;
    camera.frame(centres, centres.empty() ? bare_floor_radius : block_radius, viewport);
    return camera;
}

}  // namespace mipwright
