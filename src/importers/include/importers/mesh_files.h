#pragma once

#include "meshes/mesh.h"
#include "platform/source_files.h"

namespace mipwright {

inline constexpr std::array<std::string_view, 3> mesh_extensions{".gltf", ".glb", ".obj"};
[[nodiscard]] bool has_mesh_extension(const Path& file);

// Throws InputError for a model that is damaged, past the limit, or has no triangles. Its images are not read.
[[nodiscard]] Mesh read_mesh(const Path& file, SourceFiles& files);

// A model reads nothing outside its own folder until the user agrees: for one model, or with an empty path for all.
// That holds until the program ends, and is never stored, so that no file can grant it.
void allow_files_outside(const Path& model);
[[nodiscard]] bool may_read_outside(const Path& model);

}  // namespace mipwright
