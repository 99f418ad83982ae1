#include "blocks/orientation.h"

#include <glm/geometric.hpp>

#include <algorithm>
#include <array>

namespace mipwright {
namespace {

// Rodrigues' formula at 90 degrees, which stays in whole numbers.
glm::mat3 quarter_turn(glm::vec3 axis) {
    glm::mat3 turn(1);
    for (int column = 0; column < 3; ++column) {
        turn[column] = glm::cross(axis, turn[column]) + axis * axis[column];
    }
    return turn;
}

const std::array<glm::mat3, orientation_count>& rotations() {
    static const auto table = [] {
        const glm::mat3 about_x = quarter_turn({1, 0, 0});
        const std::array tilts{glm::mat3(1), about_x * about_x,        quarter_turn({-1, 0, 0}),
                               about_x,      quarter_turn({0, 0, -1}), quarter_turn({0, 0, 1})};
        std::array<glm::mat3, orientation_count> all{};
        for (std::size_t i = 0; i < all.size(); ++i) {
            all.at(i) = i % 4 == 0 ? tilts.at(i / 4) : all.at(i - 1) * quarter_turn({0, 1, 0});
        }
        return all;
    }();
    return table;
}

}  // namespace

const glm::mat3& rotation_of(int orientation) {
    return rotations().at(orientation);
}

int turned(int orientation, glm::ivec3 axis) {
    return static_cast<int>(std::ranges::find(rotations(), quarter_turn(axis) * rotation_of(orientation)) -
                            rotations().begin());
}

}  // namespace mipwright
