#include "render/picking.h"

#include "atlas/standing.h"

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/matrix.hpp>

#include <limits>

namespace mipwright {
namespace {

bool passes_near(const Ray& ray, glm::vec3 centre, float radius) {
    const glm::vec3 aside = glm::cross(centre - ray.origin, ray.direction);
    return glm::dot(aside, aside) <= radius * radius * glm::dot(ray.direction, ray.direction);
}

// A ray goes through a triangle's front when it passes each edge on the inner side, which a cross product's sign tells.
std::optional<float> depth_of_hit(const Ray& ray, const ShapePatch& face, std::size_t first) {
    const auto corner = [&](std::size_t index) { return face.positions[face.indices[first + index % 3]]; };
    const glm::vec3 normal = face.normal(first);
    const float approach = glm::dot(ray.direction, normal);
    if (approach >= 0) {
        return std::nullopt;
    }
    const float depth = glm::dot(corner(0) - ray.origin, normal) / approach;
    const glm::vec3 point = ray.origin + ray.direction * depth;
    for (std::size_t edge = 0; edge < 3; ++edge) {
        constexpr float seam_tolerance = -1e-5F;
        if (glm::dot(glm::cross(corner(edge + 1) - corner(edge), point - corner(edge)), normal) < seam_tolerance) {
            return std::nullopt;
        }
    }
    return depth > 0 ? std::optional(depth) : std::nullopt;
}

}  // namespace

std::optional<Pick> pick(const Project& project, const BlockTable& table, const Ray& ray) {
    std::optional<Pick> nearest;
    float nearest_depth = std::numeric_limits<float>::infinity();
    for (const Instance& instance : *project.instances) {
        if (!passes_near(ray, instance.position, table.widest_radius * 1.01F)) {
            continue;
        }
        const Standing standing = standing_in(project, table, instance);
        const glm::mat3& rotation = rotation_of(instance.orientation);
        const glm::mat3 inverse = glm::transpose(rotation);
        const Ray local{inverse * (ray.origin - glm::vec3(instance.position)), inverse * ray.direction};
        const Shape& shape = *standing.whole.shape;
        for (const ShapePatch& patch :
             std::span(shape.patches).first(passes_near(local, {}, shape.radius * 1.01F) ? shape.patches.size() : 0)) {
            for (std::size_t first = 0; first < patch.indices.size(); first += 3) {
                if (const auto depth = depth_of_hit(local, patch, first); depth && *depth < nearest_depth) {
                    const BlockState& state = project.find_block(instance.block)->appearance->states[standing.state];
                    nearest_depth = *depth;
                    nearest = {instance,         state.number,
                               standing.variant, state.variants[standing.variant],
                               patch.face,       step_of(nearest_direction(rotation * patch.normal(first)))};
                }
            }
        }
    }
    return nearest;
}

std::optional<glm::ivec3> place_on(const GridPlane& plane, const Ray& ray, float reach) {
    const float approach = ray.direction[plane.axis];
    const float depth = approach == 0 ? -1 : (plane.surface - ray.origin[plane.axis]) / approach;
    if (depth <= 0 || depth > reach) {
        return std::nullopt;
    }
    glm::ivec3 place(glm::round(ray.origin + ray.direction * depth));
    place[plane.axis] = plane.layer;
    return place;
}

}  // namespace mipwright
