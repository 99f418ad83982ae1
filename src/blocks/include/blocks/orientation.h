#pragma once

#include <glm/mat3x3.hpp>

namespace mipwright {

// The rotations of a cube. Projects store the number: 4 x tilt + spin.
// The block first spins about +Y by that many quarter turns, counter-clockwise from above.
// The tilt then points its top up, down, north, south, east or west.
inline constexpr int orientation_count = 24;

[[nodiscard]] const glm::mat3& rotation_of(int orientation);

// The orientation after a quarter turn, counter-clockwise, about a unit axis of the world.
[[nodiscard]] int turned(int orientation, glm::ivec3 axis);

}  // namespace mipwright
