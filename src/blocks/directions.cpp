#include "blocks/directions.h"

#include <glm/geometric.hpp>

#include <algorithm>

namespace mipwright {

glm::ivec3 upward_on(Direction side) {
    if (side == Direction::Up || side == Direction::Down) {
        return step_of(side == Direction::Up ? Direction::North : Direction::South);
    }
    return step_of(Direction::Up);
}

glm::ivec3 rightward_on(Direction side) {
    return glm::cross(glm::vec3(upward_on(side)), glm::vec3(step_of(side)));
}

Direction nearest_direction(glm::vec3 way) {
    return std::ranges::max(directions, {}, [&](Direction one) { return glm::dot(way, glm::vec3(step_of(one))); });
}

std::optional<Direction> direction_named(std::string_view name) {
    const auto* found = std::ranges::find(direction_names, name);
    return found != direction_names.end() ? std::optional(directions.at(found - direction_names.begin()))
                                          : std::nullopt;
}

}  // namespace mipwright
