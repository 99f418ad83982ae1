#pragma once

#include "base/camera.h"
#include "project/project.h"

#include <optional>

namespace mipwright {

struct Pick {
    Instance instance;
    int face = 0;       // An index into the shape's faces.
    glm::ivec3 side{};  // The step to the neighbouring place that the face looks at.
};

// The nearest triangle that faces the ray.
[[nodiscard]] std::optional<Pick> pick(const Project& project, const Ray& ray);

// A flat layer of the grid: the places whose coordinate along `axis` is `layer`.
struct GridPlane {
    int axis = 1;
    int layer = 0;
    float surface = -0.5F;  // The coordinate at which the pointer meets it.
};

// Empty where the ray misses the plane or meets it beyond `reach`.
[[nodiscard]] std::optional<glm::ivec3> place_on(const GridPlane& plane, const Ray& ray, float reach);

}  // namespace mipwright
