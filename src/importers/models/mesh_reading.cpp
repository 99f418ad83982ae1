#include "mesh_reading.h"

#include "model_folder.h"

#include <fmt/format.h>

#include <algorithm>

namespace mipwright {
namespace {

Diagnostic why_not_read(const Path& model, const Path& name, MeshTexture::State state) {
    switch (state) {
    case MeshTexture::State::Remote:
        return remote_file_warning(model, name);
    case MeshTexture::State::Outside:
        return warning(model, fmt::format("it names {}, which lies outside its folder", name.string()),
                       "if you trust it, press Allow or add --allow-outside", {Topic::Kind::Outside});
    default:
        return warning(model, fmt::format("it names {}, which is missing", name.string()));
    }
}

}  // namespace

bool has_mesh_extension(const Path& file) {
    return std::ranges::count(mesh_extensions, lower_case_extension(file)) > 0 && !is_folder(file);
}

MeshReading::MeshReading(const Path& file, SourceFiles& files, std::size_t triangle_limit)
    : mesh{file}, files_(files), triangle_limit_(triangle_limit) {}

void MeshReading::read() {
    constexpr float largest = 1e12F;
    (lower_case_extension(mesh.file) == ".obj" ? read_obj : read_gltf)(*this);
    for (const Material& material : mesh.materials) {
        for (const MaterialMap& map : material.maps) {
            if (!(glm::length(map.transform[0]) + glm::length(map.transform[1]) + glm::length(map.transform[2]) <
                  largest)) {
                throw InputError("a texture's transform is not finite, or is far too large");
            }
        }
    }
    for (Mesh::Vertex& vertex : mesh.vertices) {
        const glm::vec3 sizes =
            glm::abs(vertex.position) + glm::vec3(glm::abs(vertex.uvs[0]) + glm::abs(vertex.uvs[1]), 0);
        if (!(sizes.x + sizes.y + sizes.z < largest)) {
            throw InputError("the model holds a number that is not finite, or is far too large");
        }
        const float length = glm::length(vertex.normal);
        vertex.normal = std::isnormal(length) ? vertex.normal / length : glm::vec3(0);
    }
}

Bytes MeshReading::read_own_file() {
    mesh.files[mesh.file] = stamp_of(mesh.file);
    return files_.read(mesh.file, most_text_bytes);
}

Path MeshReading::locate(const Path& name) const {
    return is_embedded(name) ? mesh.file / name : file_named_by(mesh.file, name);
}

MeshTexture::State MeshReading::state_of(const Path& name) const {
    if (is_remote(name)) {
        return MeshTexture::State::Remote;
    }
    if (is_embedded(name)) {
        return name.parent_path() == embedded_folder && embedded.contains(name.filename().string())
                   ? MeshTexture::State::Readable
                   : MeshTexture::State::Missing;
    }
    const Path file = locate(name);
    if (!is_plain_file(file)) {
        return MeshTexture::State::Missing;
    }
    return is_within_reach(mesh.file, file) ? MeshTexture::State::Readable : MeshTexture::State::Outside;
}

Bytes MeshReading::read_named_file(const Path& name) {
    if (const MeshTexture::State state = state_of(name); state != MeshTexture::State::Readable) {
        throw InputError(why_not_read(mesh.file, name, state));
    }
    mesh.files[locate(name)] = stamp_of(locate(name));
    return files_.read(locate(name), most_text_bytes);
}

int MeshReading::add_texture(const Path& name) {
    const auto [known, is_new] = textures_.emplace(name.lexically_normal(), mesh.textures.size());
    if (is_new) {
        const MeshTexture::State state = state_of(name);
        mesh.textures.push_back({known->first, state == MeshTexture::State::Remote ? Path() : locate(name), state});
        if (state != MeshTexture::State::Readable) {
            mesh.warnings.push_back(why_not_read(mesh.file, name, state));
        }
        // It may yet be put there.
        if (state == MeshTexture::State::Missing) {
            mesh.files[locate(name)] = stamp_of(locate(name));
        }
    }
    return known->second;
}

void MeshReading::require_room(std::size_t triangles, std::size_t vertices) const {
    if (mesh.triangles.size() + triangles > triangle_limit_ || mesh.vertices.size() + vertices > 3 * triangle_limit_) {
        throw InputError({}, fmt::format("the model is over the limit of {} triangles", triangle_limit_),
                         "simplify it");
    }
}

void MeshReading::warn(const std::string& cause, const std::string& remedy) {
    if (std::ranges::count(mesh.warnings, cause, &Diagnostic::cause) == 0) {
        mesh.warnings.push_back(warning(mesh.file, cause, remedy));
    }
}

Mesh read_mesh(const Path& file, SourceFiles& files) {
    MeshReading reading(file, files, Mesh::most_triangles);
    naming_file(file, [&] { reading.read(); });
    if (reading.mesh.triangles.empty()) {
        throw InputError(file, "the model has no triangles");
    }
    return std::move(reading.mesh);
}

}  // namespace mipwright
