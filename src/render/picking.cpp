#include "render/picking.h"

#include "blocks/orientation.h"

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/matrix.hpp>

#include <limits>

namespace mipwright {
namespace {

bool passes_near(const Ray& ray, glm::vec3 centre) {
    constexpr float unit_cube_radius = 0.87F;
    const glm::vec3 aside = glm::cross(centre - ray.origin, ray.direction);
    return glm::dot(aside, aside) <= unit_cube_radius * unit_cube_radius * glm::dot(ray.direction, ray.direction);
}

// A ray goes through a triangle's front when it passes each edge on the inner side, which a cross product's sign tells.
std::optional<float> depth_of_hit(const Ray& ray, const ShapeFace& face, std::size_t first) {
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

glm::ivec3 nearest_step(glm::vec3 direction) {
    int axis = 0;
    for (int other = 1; other < 3; ++other) {
        axis = std::abs(direction[other]) > std::abs(direction[axis]) ? other : axis;
    }
    glm::ivec3 step{};
    step[axis] = direction[axis] > 0 ? 1 : -1;
    return step;
}

}  // namespace

std::optional<Pick> pick(const Project& project, const Ray& ray) {
    std::optional<Pick> nearest;
    float nearest_depth = std::numeric_limits<float>::infinity();
    for (const Instance& instance : *project.instances) {
        if (!passes_near(ray, instance.position)) {
            continue;
        }
        const glm::mat3& rotation = rotation_of(instance.orientation);
        const glm::mat3 inverse = glm::transpose(rotation);
        const Ray local{inverse * (ray.origin - glm::vec3(instance.position)), inverse * ray.direction};
        const std::vector<ShapeFace>& faces = project.find_block(instance.block)->shape().faces;
        for (int face = 0; face < std::ssize(faces); ++face) {
            for (std::size_t first = 0; first < faces[face].indices.size(); first += 3) {
                if (const auto depth = depth_of_hit(local, faces[face], first); depth && *depth < nearest_depth) {
                    nearest_depth = *depth;
                    nearest = {instance, face, nearest_step(rotation * faces[face].normal(first))};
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
