#include "blocks/shapes.h"

#include <glm/geometric.hpp>

#include <algorithm>
#include <array>

namespace mipwright {
namespace {

constexpr glm::vec3 up{0, 1, 0};
constexpr glm::vec3 north{0, 0, -1};
constexpr glm::vec3 east{1, 0, 0};

// `right` and `upward` span the whole quad, as seen from outside.
void add_quad(ShapeFace& face, glm::vec3 centre, glm::vec3 right, glm::vec3 upward) {
    for (const int corner : {0, 1, 2, 0, 2, 3}) {
        face.indices.push_back(static_cast<int>(face.positions.size()) + corner);
    }
    for (const glm::vec2 uv : {glm::vec2(0, 1), glm::vec2(1, 1), glm::vec2(1, 0), glm::vec2(0, 0)}) {
        face.positions.push_back(centre + right * (uv.x - 0.5F) + upward * (0.5F - uv.y));
        face.uvs.push_back(uv);
    }
}

struct Box {
    glm::vec3 low;
    glm::vec3 high;
};

// A box's side, showing the part of the cell that a whole cube would show there.
void add_box_side(ShapeFace& face, const Box& box, glm::vec3 normal, glm::vec3 upper_edge) {
    const glm::vec3 size = box.high - box.low;
    const glm::vec3 right = glm::cross(upper_edge, normal);
    const std::size_t first = face.positions.size();
    add_quad(face, (box.low + box.high + normal * size) / 2.0F, right * size, upper_edge * size);
    for (std::size_t corner = first; corner < face.positions.size(); ++corner) {
        const glm::vec3 position = face.positions[corner];
        face.uvs[corner] = {0.5F + glm::dot(position, right), 0.5F - glm::dot(position, upper_edge)};
    }
}

// The faces of a cube, on boxes that stand side by side from north to south, each higher than the one before.
Shape make_steps(std::string name, std::string label, const std::vector<Box>& steps) {
    Shape shape{std::move(name), std::move(label)};
    const auto add = [&](std::string face_name, FaceRole role, glm::vec3 normal, glm::vec3 upper_edge) {
        ShapeFace& face = shape.faces.emplace_back(ShapeFace{std::move(face_name), role});
        for (std::size_t step = normal == -north ? steps.size() - 1 : 0; step < steps.size(); ++step) {
            Box box = steps[step];
            box.low.y = normal == north && step > 0 ? steps[step - 1].high.y : box.low.y;
            add_box_side(face, box, normal, upper_edge);
        }
        if (std::ranges::all_of(face.positions, [&](glm::vec3 at) { return glm::dot(at, normal) == 0.5F; })) {
            face.covers = glm::ivec3(normal);
        }
    };
    add("top", FaceRole::Top, up, north);
    add("bottom", FaceRole::Bottom, -up, -north);
    add("north", FaceRole::Front, north, up);
    add("south", FaceRole::Side, -north, up);
    add("east", FaceRole::Side, east, up);
    add("west", FaceRole::Side, -east, up);
    return shape;
}

// Each sheet has two sides, so that neither is mirrored.
Shape make_cross() {
    constexpr float half_root_2 = 0.70710678F;
    ShapeFace side{.name = "side"};
    for (const glm::vec3 right : {east + north, east - north, -east - north, north - east}) {
        add_quad(side, {}, right * half_root_2, up);
    }
    return {"cross", "Crossed plant", {side}};
}

// Counter-clockwise from the corner at the top of the cell.
constexpr std::array<glm::vec2, 6> hex_corner_uvs{
    {{0.5F, 0}, {0, 0.25F}, {0, 0.75F}, {0.5F, 1}, {1, 0.75F}, {1, 0.25F}}};

// The hexagon is regular: 1 from corner to corner, and so a little less from side to side.
glm::vec3 on_hex_cap(glm::vec2 uv, glm::vec3 upper_edge) {
    constexpr float half_root_3 = 0.8660254F;
    return east * (uv.x - 0.5F) * half_root_3 + upper_edge * (0.5F - uv.y);
}

ShapeFace hex_cap(std::string name, FaceRole role, glm::vec3 normal, glm::vec3 upper_edge) {
    ShapeFace face{.name = std::move(name), .role = role, .positions = {normal / 2.0F}, .uvs = {{0.5F, 0.5F}}};
    for (int corner = 0; corner < 6; ++corner) {
        face.uvs.push_back(hex_corner_uvs.at(corner));
        face.positions.push_back(normal / 2.0F + on_hex_cap(face.uvs.back(), upper_edge));
        face.indices.insert(face.indices.end(), {0, 1 + corner, 1 + (corner + 1) % 6});
    }
    return face;
}

Shape make_hex() {
    ShapeFace side{.name = "side"};
    for (int corner = 0; corner < 6; ++corner) {
        const glm::vec3 left = on_hex_cap(hex_corner_uvs.at(corner), north);
        const glm::vec3 right = on_hex_cap(hex_corner_uvs.at((corner + 1) % 6), north);
        add_quad(side, (left + right) / 2.0F, right - left, up);
    }
    return {"hex",
            "Hexagonal prism",
            {hex_cap("top", FaceRole::Top, up, north), hex_cap("bottom", FaceRole::Bottom, -up, -north), side}};
}

}  // namespace

glm::vec3 ShapeFace::normal(std::size_t first) const {
    const glm::vec3 corner = positions[indices[first]];
    return glm::normalize(glm::cross(positions[indices[first + 1]] - corner, positions[indices[first + 2]] - corner));
}

int Shape::face_for(FaceRole role) const {
    auto face = std::ranges::find(faces, role, &ShapeFace::role);
    if (face == faces.end()) {
        face = std::ranges::find(faces, FaceRole::Side, &ShapeFace::role);
    }
    return static_cast<int>(face - faces.begin());
}

bool Shape::fills_its_place() const {
    return std::ranges::all_of(faces, [](const ShapeFace& face) { return face.covers.has_value(); });
}

const std::vector<Shape>& all_shapes() {
    static const std::vector<Shape> shapes{
        make_steps("cube", "Cube", {{glm::vec3(-0.5F), glm::vec3(0.5F)}}), make_hex(),
        make_steps("slab", "Slab", {{glm::vec3(-0.5F), {0.5F, 0, 0.5F}}}),
        make_steps("stairs", "Stairs", {{glm::vec3(-0.5F), {0.5F, 0, 0}}, {{-0.5F, -0.5F, 0}, glm::vec3(0.5F)}}),
        make_cross()};
    return shapes;
}

const Shape* find_shape(std::string_view name) {
    const auto shape = std::ranges::find(all_shapes(), name, &Shape::name);
    return shape == all_shapes().end() ? nullptr : &*shape;
}

const Shape& cube_shape() {
    return all_shapes()[0];
}

const Shape& hex_shape() {
    return all_shapes()[1];
}

std::vector<ShapeCorner> corners_of(const Shape& shape) {
    std::vector<ShapeCorner> corners;
    for (int index = 0; index < std::ssize(shape.faces); ++index) {
        const ShapeFace& face = shape.faces[index];
        for (std::size_t corner = 0; corner < face.indices.size(); ++corner) {
            const int vertex = face.indices[corner];
            corners.push_back({face.positions[vertex], face.normal(corner / 3 * 3), face.uvs[vertex], index});
        }
    }
    return corners;
}

}  // namespace mipwright
