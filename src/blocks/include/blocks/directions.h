#pragma once

#include <glm/vec3.hpp>

#include <array>
#include <optional>
#include <string_view>

namespace mipwright {

// The sides of a box. +Y is up, -Z is north and +X is east.
enum class Direction { Up, Down, North, South, East, West };
inline constexpr std::array<std::string_view, 6> direction_names{"up", "down", "north", "south", "east", "west"};
inline constexpr std::array directions{Direction::Up,    Direction::Down, Direction::North,
                                       Direction::South, Direction::East, Direction::West};

[[nodiscard]] constexpr std::size_t index_of(Direction direction) {
    return static_cast<std::size_t>(direction);
}

[[nodiscard]] constexpr Direction opposite(Direction direction) {
    return static_cast<Direction>(index_of(direction) ^ 1U);
}

[[nodiscard]] constexpr glm::ivec3 step_of(Direction direction) {
    constexpr std::array<glm::ivec3, 6> steps{{{0, 1, 0}, {0, -1, 0}, {0, 0, -1}, {0, 0, 1}, {1, 0, 0}, {-1, 0, 0}}};
    return steps.at(index_of(direction));
}

// Where the top and the right of a picture on that side point, as seen from outside.
[[nodiscard]] glm::ivec3 upward_on(Direction side);
[[nodiscard]] glm::ivec3 rightward_on(Direction side);

[[nodiscard]] Direction nearest_direction(glm::vec3 way);
[[nodiscard]] std::optional<Direction> direction_named(std::string_view name);

}  // namespace mipwright
