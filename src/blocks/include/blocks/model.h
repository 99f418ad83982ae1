#pragma once

#include "base/shared.h"
#include "blocks/directions.h"

#include <glm/mat4x4.hpp>
#include <glm/vec2.hpp>

#include <span>
#include <string>
#include <vector>

namespace mipwright {

// Boxes and their UVs are measured in sixteenths, as modellers of blocks do.
inline constexpr float sixteenths = 16;
inline constexpr float farthest_sixteenth = 1024;
inline constexpr std::size_t most_boxes = 4096;
inline constexpr std::size_t most_triangles = 65536;

struct BoxSide {
    std::string face;             // The block's face that it shows.
    std::optional<glm::vec4> uv;  // Left, top, right and bottom. Empty: what a whole cube would show there.
    int turns = 0;
    std::optional<Direction> cull;  // The neighbour that hides it.

    bool operator==(const BoxSide&) const = default;
};

struct ModelBox {
    glm::vec3 from{0};  // From the block's lower north-west corner.
    glm::vec3 to{sixteenths};
    std::array<std::optional<BoxSide>, 6> sides;  // By direction.
    glm::vec3 origin{sixteenths / 2};
    glm::vec3 degrees{0};  // About `origin`: round X, then Y, then Z.
    bool rescale = false;  // Stretches it to keep its extent when it is turned.

    [[nodiscard]] glm::vec4 uv_of(Direction side) const;
    // Lets a neighbour hide just those sides that touch it.
    void cull_outer_sides();
    bool operator==(const ModelBox&) const = default;
};

struct Corner {
    glm::vec3 position{};  // In blocks, from the block's centre.
    glm::vec2 uv{};        // From 0 to 1 of the cell, from its top left.

    bool operator==(const Corner&) const = default;
};

struct ModelMesh {
    std::string face;
    std::vector<Corner> corners;  // Three for each triangle, counter-clockwise from outside.
};

// Geometry as an artist makes it. It names faces, and knows no cells.
struct Model {
    std::string id;  // A stock model's name, or else a hash of the rest.
    std::vector<ModelBox> boxes;
    std::vector<ModelMesh> meshes;

    // Throws InputError past the limits, and for a number that is not finite.
    [[nodiscard]] static Shared<Model> of(std::vector<ModelBox> boxes, std::vector<ModelMesh> meshes = {});
    bool operator==(const Model& other) const { return id == other.id; }
};

// These throw InputError past the limit.
void require_room_for_boxes(std::size_t count);
void require_room_for_triangles(std::size_t count);

// A box's side or a mesh's triangle.
struct Polygon {
    const std::string* face = nullptr;  // In its model.
    std::array<Corner, 4> storage{};
    std::size_t count = 4;
    std::optional<Direction> cull;

    [[nodiscard]] std::span<Corner> corners() { return std::span(storage).first(count); }
    [[nodiscard]] std::span<const Corner> corners() const { return std::span(storage).first(count); }
    // Outward, and twice as long as its first triangle is large.
    [[nodiscard]] glm::vec3 normal() const;
    // The side of the block that it lies in and looks out of.
    [[nodiscard]] std::optional<Direction> outer_side() const;
};

[[nodiscard]] std::vector<Polygon> polygons_of(const ModelBox& box);
[[nodiscard]] std::vector<Polygon> polygons_of(const Model& model);

// About `origin`: round X, then Y, then Z.
[[nodiscard]] glm::dmat4 rotation_about(glm::vec3 origin, glm::vec3 degrees);

// Twelve digits that stand for `bytes`.
[[nodiscard]] std::string content_mark(std::string_view bytes);

}  // namespace mipwright
