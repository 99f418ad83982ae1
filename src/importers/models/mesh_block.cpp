#include "image/srgb.h"
#include "mesh_reading.h"
#include "project/block_edits.h"

#include <algorithm>
#include <cmath>

namespace mipwright {
namespace {

// Whether every edge has a triangle on each side, so that no back can be seen.
bool is_closed(const Mesh& mesh, std::span<const Mesh::Triangle> triangles) {
    std::map<std::array<float, 6>, int> edges;
    for (const Mesh::Triangle& triangle : triangles) {
        for (int corner = 0; corner < 3; ++corner) {
            const glm::vec3 from = mesh.vertices[triangle.corners[corner]].position;
            const glm::vec3 to = mesh.vertices[triangle.corners[(corner + 1) % 3]].position;
            ++edges[{from.x, from.y, from.z, to.x, to.y, to.z}];
            --edges[{to.x, to.y, to.z, from.x, from.y, from.z}];
        }
    }
    return std::ranges::all_of(edges, [](const auto& edge) { return edge.second == 0; });
}

Tint tint_of_linear_rgb(glm::dvec3 light) {
    Tint tint;
    for (int channel = 0; channel < 3; ++channel) {
        tint[channel] = static_cast<std::uint8_t>(
            std::lround(255 * linear_to_srgb(light[channel] > 0 ? std::min(light[channel], 1.0) : 0.0)));
    }
    return tint;
}

// Returns the name of each material's face.
std::vector<std::string> add_faces(const Mesh& mesh, ReadModel& model) {
    std::vector<std::string> faces;
    std::set<std::string> names;
    std::optional<AlphaMode> clearest;
    for (const Material& material : mesh.materials) {
        const auto picture_for = [&](MaterialMap::Use use) {
            const MaterialMap* map = material.map_for(use);
            return map != nullptr ? mesh.textures[map->texture].name : Path();
        };
        model.faces[faces.emplace_back(unique_name(material.name, names))] = {
            {picture_for(MaterialMap::Use::Colour), picture_for(MaterialMap::Use::Normal)},
            tint_of_linear_rgb(material.colour),
            material.is_lit};
        clearest = std::max(clearest, material.alpha_mode);
    }
    // Modellers say BLEND of any texture with alpha, so there its texels decide.
    model.alpha_mode = clearest == AlphaMode::Blend ? std::nullopt : clearest;
    return faces;
}

}  // namespace

ReadModel read_mesh_as_block(const Path& file, SourceFiles& files) {
    MeshReading reading(file, files, most_triangles);
    reading.read();
    const Mesh& mesh = reading.mesh;
    ReadModel model;
    model.needs_placing = true;
    // Without its materials an OBJ is white. Pictures that are missing get a warning of their own.
    model.warnings = mesh.textures.empty() ? mesh.warnings : Diagnostics();
    const std::vector<std::string> faces = add_faces(mesh, model);
    const auto add = [&](const Mesh::Triangle& triangle, int first) {
        const MaterialMap* map = mesh.materials[triangle.material].map_for(MaterialMap::Use::Colour);
        const glm::dmat3 positions = mesh.positions_of(triangle);
        const glm::dmat3x2 uvs = mesh.uvs_of(triangle, map != nullptr ? *map : MaterialMap());
        const auto corner = [&](int index) { return Corner{positions[index], uvs[index]}; };
        model.add_triangle(faces[triangle.material], {corner(first), corner(1), corner(2 - first)});
    };
    // An OBJ does not say, and the lab's guess would double its triangles.
    const bool states_sides = lower_case_extension(file) != ".obj";
    std::size_t start = 0;
    for (const std::size_t end : mesh.object_ends) {
        const std::span object = std::span(mesh.triangles).subspan(start, end - start);
        start = end;
        std::ranges::for_each(object, [&](const Mesh::Triangle& triangle) { add(triangle, 0); });
        for (const Mesh::Triangle& triangle :
             object.first(states_sides && !is_closed(mesh, object) ? object.size() : 0)) {
            if (mesh.materials[triangle.material].is_double_sided) {
                add(triangle, 2);
            }
        }
    }
    return model;
}

}  // namespace mipwright
