#include "base/camera.h"

#include <glm/ext/matrix_clip_space.hpp>
#include <glm/ext/matrix_transform.hpp>
#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>

#include <algorithm>
#include <cmath>
#include <limits>

namespace mipwright {
namespace {

constexpr glm::vec3 world_up{0, 1, 0};

glm::vec2 extent(Size viewport) {
    return {viewport.width, viewport.height};
}

// Half the view's width and height, one unit in front of the eye.
glm::vec2 half_view(const Camera& camera, Size viewport) {
    return std::tan(glm::radians(camera.field_of_view_degrees) / 2) * extent(viewport) / extent(viewport).y;
}

}  // namespace

glm::vec3 Camera::forward() const {
    const float yaw = glm::radians(yaw_degrees);
    const float pitch = glm::radians(pitch_degrees);
    return -glm::vec3(std::sin(yaw) * std::cos(pitch), std::sin(pitch), std::cos(yaw) * std::cos(pitch));
}

glm::vec3 Camera::right() const {
    return glm::normalize(glm::cross(forward(), world_up));
}

glm::vec3 Camera::up() const {
    return glm::cross(right(), forward());
}

glm::vec3 Camera::eye() const {
    return target - forward() * distance;
}

glm::mat4 Camera::view_projection(Size viewport) const {
    const float aspect = extent(viewport).x / extent(viewport).y;
    const glm::vec2 shift = 2.0F * jitter_pixels / extent(viewport);
    return glm::translate(glm::mat4(1), {-shift.x, shift.y, 0}) *
           glm::infinitePerspective(glm::radians(field_of_view_degrees), aspect, distance / 100) *
           glm::lookAt(eye(), target, world_up);
}

Ray Camera::ray_through(glm::vec2 pixel, Size viewport) const {
    const glm::vec2 offset = ((pixel + jitter_pixels) / extent(viewport) * 2.0F - 1.0F) * half_view(*this, viewport);
    return {eye(), forward() + right() * offset.x - up() * offset.y};
}

std::optional<glm::vec2> Camera::pixel_of(glm::vec3 point, Size viewport) const {
    const glm::vec3 from_eye = point - eye();
    const float depth = glm::dot(from_eye, forward());
    if (depth <= 0) {
        return std::nullopt;
    }
    const glm::vec2 offset = glm::vec2(glm::dot(from_eye, right()), -glm::dot(from_eye, up())) / depth;
    return (offset / half_view(*this, viewport) + 1.0F) / 2.0F * extent(viewport) - jitter_pixels;
}

double Camera::focal_pixels(Size viewport) const {
    return viewport.height / 2.0 / half_view(*this, viewport).y;
}

void Camera::set_focal_pixels(double pixels, Size viewport) {
    field_of_view_degrees = static_cast<float>(glm::degrees(2 * std::atan(viewport.height / 2.0 / pixels)));
}

void Camera::orbit(float yaw_change_degrees, float pitch_change_degrees) {
    yaw_degrees = std::remainder(yaw_degrees + yaw_change_degrees, 360.0F);
    pitch_degrees = std::clamp(pitch_degrees + pitch_change_degrees, -max_pitch_degrees, max_pitch_degrees);
}

void Camera::pan(glm::vec2 pixels, Size viewport) {
    const glm::vec2 shift = pixels / extent(viewport) * 2.0F * half_view(*this, viewport) * distance;
    target += up() * shift.y - right() * shift.x;
}

void Camera::frame(std::span<const glm::vec3> centres, float radius, Size viewport) {
    constexpr glm::vec3 origin{};
    if (centres.empty()) {
        centres = {&origin, 1};
    }
    // Along the camera's own axes, each edge of the view is a plane that must clear every ball.
    constexpr float margin = 1.08F;
    const glm::mat3 axes(right(), up(), forward());
    const glm::vec2 half = half_view(*this, viewport) / margin;
    const glm::vec2 clearance = radius * glm::sqrt(1.0F + half * half);
    glm::vec2 least(std::numeric_limits<float>::max());
    glm::vec2 most = -least;
    float mean_depth = 0;
    for (const glm::vec3 centre : centres) {
        const glm::vec3 local = centre * axes;
        least = glm::min(least, glm::vec2(local) + half * local.z - clearance);
        most = glm::max(most, glm::vec2(local) - half * local.z + clearance);
        mean_depth += local.z / static_cast<float>(centres.size());
    }
    const glm::vec2 eye_depths = (least - most) / (2.0F * half);
    target = axes * glm::vec3((least + most) / 2.0F, mean_depth);
    distance = mean_depth - std::min(eye_depths.x, eye_depths.y);
}

}  // namespace mipwright
