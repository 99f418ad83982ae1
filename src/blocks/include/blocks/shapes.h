#pragma once

#include <glm/vec2.hpp>
#include <glm/vec3.hpp>

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace mipwright {

// What a face is for. Tile names and changes of shape go by it.
enum class FaceRole { Top, Bottom, Front, Side };

struct ShapeFace {
    std::string name;
    FaceRole role = FaceRole::Side;
    std::vector<glm::vec3> positions;  // Within the unit cube round the origin. +Y is up, -Z is north, +X is east.
    std::vector<glm::vec2> uvs;        // From 0 to 1 of the cell's UVs, from its top left.
    std::vector<int> indices;          // Triangles, counter-clockwise from outside.
    std::optional<glm::ivec3> covers;  // The side of the unit cube that this face lies in, if it lies in one.

    // Of the triangle that starts at `indices[first]`.
    [[nodiscard]] glm::vec3 normal(std::size_t first) const;
};

// A shape is data: drawing, picking and export read it and never ask for its name.
struct Shape {
    std::string name;
    std::string label;
    std::vector<ShapeFace> faces;

    // The first face with that role, or else the first side.
    [[nodiscard]] int face_for(FaceRole role) const;
    // Whether it hides all that it touches.
    [[nodiscard]] bool fills_its_place() const;
};

struct ShapeCorner {
    glm::vec3 position;
    glm::vec3 normal;
    glm::vec2 uv;
    int face;
};

// Three for each triangle.
[[nodiscard]] std::vector<ShapeCorner> corners_of(const Shape& shape);

// They live as long as the program, so a pointer identifies a shape.
[[nodiscard]] const std::vector<Shape>& all_shapes();
[[nodiscard]] const Shape* find_shape(std::string_view name);
[[nodiscard]] const Shape& cube_shape();
[[nodiscard]] const Shape& hex_shape();

}  // namespace mipwright
