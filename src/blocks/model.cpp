#include "blocks/model.h"

#include "base/error.h"

#include <fmt/format.h>
#include <glm/gtc/matrix_transform.hpp>
#include <xxhash.h>

#include <algorithm>

namespace mipwright {
namespace {

// `on_side` runs from 0 to 1, from the top left.
glm::vec3 point_of(const ModelBox& box, Direction side, glm::vec2 on_side) {
    const glm::vec3 share = 0.5F + 0.5F * glm::vec3(step_of(side)) +
                            (on_side.x - 0.5F) * glm::vec3(rightward_on(side)) +
                            (0.5F - on_side.y) * glm::vec3(upward_on(side));
    return glm::mix(box.from, box.to, share);
}

glm::dmat4 placement_of(const ModelBox& box) {
    const glm::dmat4 turn = rotation_about(box.origin, box.degrees);
    glm::dvec3 stretch(1);
    for (int axis = 0; box.rescale && axis < 3; ++axis) {
        stretch[axis] = 1 / std::max({std::abs(turn[axis].x), std::abs(turn[axis].y), std::abs(turn[axis].z)});
    }
    return glm::translate(glm::scale(glm::translate(turn, glm::dvec3(box.origin)), stretch), -glm::dvec3(box.origin));
}

// Checks a model's numbers, and gathers them for its hash.
struct ModelBytes {
    std::string bytes;

    template <int Count>
    void add(glm::vec<Count, float> numbers, float limit) {
        for (int index = 0; index < Count; ++index) {
            const float number = numbers[index] + 0.0F;
            if (!std::isfinite(number)) {
                throw InputError("the model holds a number that is not finite");
            }
            if (std::abs(number) > limit) {
                throw InputError(
                    fmt::format("the model holds the number {}, which is over the limit of {}", number, limit));
            }
            bytes.append(reinterpret_cast<const char*>(&number), sizeof number);
        }
    }

    void add(const ModelBox& box) {
        for (const glm::vec3 numbers : {box.from, box.to, box.origin, box.degrees}) {
            add(numbers, farthest_sixteenth);
        }
        bytes += box.rescale ? 'r' : ' ';
        for (const Direction direction : directions) {
            if (const std::optional<BoxSide>& side = box.sides.at(index_of(direction))) {
                add(side->uv.value_or(glm::vec4(0)), farthest_sixteenth);
                bytes += fmt::format("{} {} {} {}", side->face, side->uv.has_value(), side->turns,
                                     side->cull ? index_of(*side->cull) : directions.size());
            }
            bytes += '\n';
        }
    }
};

}  // namespace

glm::dmat4 rotation_about(glm::vec3 origin, glm::vec3 degrees) {
    glm::dmat4 turn = glm::translate(glm::dmat4(1), glm::dvec3(origin));
    for (const int axis : {2, 1, 0}) {
        turn = glm::rotate(turn, glm::radians(static_cast<double>(degrees[axis])), glm::dmat3(1)[axis]);
    }
    return glm::translate(turn, -glm::dvec3(origin));
}

std::string content_mark(std::string_view bytes) {
    return fmt::format("{:012x}", XXH3_64bits(bytes.data(), bytes.size()) >> 16U);
}

glm::vec4 ModelBox::uv_of(Direction side) const {
    if (const std::optional<BoxSide>& own = sides.at(index_of(side)); own && own->uv) {
        return *own->uv;
    }
    const auto projected = [&](float corner) {
        const glm::vec3 point = point_of(*this, side, glm::vec2(corner)) - sixteenths / 2;
        return sixteenths / 2 +
               glm::vec2(glm::dot(point, glm::vec3(rightward_on(side))), -glm::dot(point, glm::vec3(upward_on(side))));
    };
    return {projected(0), projected(1)};
}

void ModelBox::cull_outer_sides() {
    const std::vector<Polygon> polygons = polygons_of(*this);
    auto polygon = polygons.begin();
    for (std::optional<BoxSide>& side : sides) {
        if (side) {
            side->cull = (polygon++)->outer_side();
        }
    }
}

void require_room_for_boxes(std::size_t count) {
    if (count > most_boxes) {
        throw InputError(fmt::format("the model has {} elements, which is over the limit of {}", count, most_boxes));
    }
}

void require_room_for_triangles(std::size_t count) {
    if (count > most_triangles) {
        throw InputError({}, fmt::format("the model is over the limit of {} triangles", most_triangles), "simplify it");
    }
}

Shared<Model> Model::of(std::vector<ModelBox> boxes, std::vector<ModelMesh> meshes) {
    require_room_for_boxes(boxes.size());
    ModelBytes all;
    for (const ModelBox& box : boxes) {
        all.add(box);
    }
    std::size_t triangles = 0;
    for (const ModelMesh& mesh : meshes) {
        require_room_for_triangles(triangles += mesh.corners.size() / 3);
        all.bytes += mesh.face + '\n';
        for (const Corner& corner : mesh.corners) {
            all.add(corner.position, farthest_sixteenth / sixteenths);
            all.add(corner.uv, farthest_sixteenth / sixteenths);
        }
    }
    return Model{content_mark(all.bytes), std::move(boxes), std::move(meshes)};
}

glm::vec3 Polygon::normal() const {
    return glm::cross(storage[1].position - storage[0].position, storage[2].position - storage[0].position);
}

std::optional<Direction> Polygon::outer_side() const {
    constexpr float tolerance = 1e-5F;
    const Direction side = nearest_direction(normal());
    const bool lies_in_it = std::ranges::all_of(corners(), [&](const Corner& corner) {
        return glm::dot(corner.position, glm::vec3(step_of(side))) > 0.5F - tolerance &&
               glm::all(glm::lessThan(glm::abs(corner.position), glm::vec3(0.5F + tolerance)));
    });
    return lies_in_it && normal() != glm::vec3(0) ? std::optional(side) : std::nullopt;
}

std::vector<Polygon> polygons_of(const ModelBox& box) {
    // Coarser than any library's sine, so that every system arrives at the same numbers.
    constexpr double grain = 1 << 20;
    constexpr std::array<glm::vec2, 4> quad{{{0, 1}, {1, 1}, {1, 0}, {0, 0}}};
    const glm::dmat4 placement = box.degrees != glm::vec3(0) ? placement_of(box) : glm::dmat4(1);
    std::vector<Polygon> polygons;
    for (const Direction direction : directions) {
        if (const std::optional<BoxSide>& side = box.sides.at(index_of(direction))) {
            Polygon& polygon = polygons.emplace_back(Polygon{.face = &side->face, .cull = side->cull});
            const glm::vec4 uv = box.uv_of(direction) / sixteenths;
            for (std::size_t corner = 0; corner < quad.size(); ++corner) {
                const glm::dvec3 point(placement * glm::dvec4(point_of(box, direction, quad.at(corner)), 1));
                polygon.storage.at(corner) = {glm::round((point / static_cast<double>(sixteenths) - 0.5) * grain) /
                                                  grain,
                                              glm::mix(glm::vec2(uv.x, uv.y), glm::vec2(uv.z, uv.w),
                                                       quad.at((corner + side->turns) % quad.size()))};
            }
        }
    }
    return polygons;
}

std::vector<Polygon> polygons_of(const Model& model) {
    std::vector<Polygon> polygons;
    for (const ModelBox& box : model.boxes) {
        std::ranges::copy(polygons_of(box), std::back_inserter(polygons));
    }
    for (const ModelMesh& mesh : model.meshes) {
        for (std::size_t first = 0; first + 2 < mesh.corners.size(); first += 3) {
            Polygon& triangle = polygons.emplace_back(
                Polygon{&mesh.face, {mesh.corners[first], mesh.corners[first + 1], mesh.corners[first + 2]}, 3});
            triangle.cull = triangle.outer_side();
        }
    }
    return polygons;
}

}  // namespace mipwright
