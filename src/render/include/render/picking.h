#pragma once

#include "atlas/block_table.h"
#include "base/camera.h"

#include <optional>

namespace mipwright {

struct Pick {
    Instance instance;
    StateNumber state = 0;  // As it stands, after joining.
    int variant = 0;
    Variant look;
    int face = 0;       // An index into the shape's faces.
    glm::ivec3 side{};  // The step to the neighbouring place that the face looks at.

    [[nodiscard]] const std::string& face_name() const { return look.shape->faces[face].name; }
};

// The nearest triangle that faces the ray. `table` is made from `project`.
[[nodiscard]] std::optional<Pick> pick(const Project& project, const BlockTable& table, const Ray& ray);

// A flat layer of the grid: the places whose coordinate along `axis` is `layer`.
struct GridPlane {
    int axis = 1;
    int layer = 0;
    float surface = -0.5F;  // The coordinate at which the pointer meets it.
};

// Empty where the ray misses the plane or meets it beyond `reach`.
[[nodiscard]] std::optional<glm::ivec3> place_on(const GridPlane& plane, const Ray& ray, float reach);

}  // namespace mipwright
