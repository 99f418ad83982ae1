#pragma once

#include "base/geometry.h"

#include <glm/mat4x4.hpp>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>

#include <optional>
#include <span>

namespace mipwright {

struct Ray {
    glm::vec3 origin{};
    glm::vec3 direction{};
};

// Looks at a target with +Y up, so it never rolls. At yaw 0 it stands south of the target and faces north (-Z).
struct Camera {
    static constexpr float max_pitch_degrees = 89.0F;

    glm::vec3 target{};
    float yaw_degrees = 0;
    float pitch_degrees = 0;  // Positive looks down.
    float distance = 10;
    float field_of_view_degrees = 40;  // Vertical.
    glm::vec2 jitter_pixels{};         // Each pixel shows what lies this far from its centre.

    [[nodiscard]] glm::vec3 forward() const;
    [[nodiscard]] glm::vec3 right() const;
    [[nodiscard]] glm::vec3 up() const;
    [[nodiscard]] glm::vec3 eye() const;
    [[nodiscard]] glm::mat4 view_projection(Size viewport) const;

    // Pixels count from the viewport's top left. The ray's direction is 1 long along `forward`.
    [[nodiscard]] Ray ray_through(glm::vec2 pixel, Size viewport) const;
    // Empty for a point behind the eye.
    [[nodiscard]] std::optional<glm::vec2> pixel_of(glm::vec3 point, Size viewport) const;

    // How many pixels a unit takes in the middle of the view, from a unit away.
    [[nodiscard]] double focal_pixels(Size viewport) const;
    void set_focal_pixels(double pixels, Size viewport);

    void orbit(float yaw_change_degrees, float pitch_change_degrees);
    // Moves so that the target's surroundings follow a drag.
    void pan(glm::vec2 pixels, Size viewport);
    // Keeps the direction, and moves to where a ball round each centre is in view. With none, round the origin.
    void frame(std::span<const glm::vec3> centres, float radius, Size viewport);

    bool operator==(const Camera&) const = default;
};

}  // namespace mipwright
