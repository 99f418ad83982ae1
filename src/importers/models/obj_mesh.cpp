#include "model_file.h"

#include "base/text.h"
#include "platform/unicode.h"

#include <fmt/format.h>
#include <tiny_obj_loader.h>

#include <algorithm>
#include <sstream>

namespace mipwright {
namespace {

class MaterialFiles : public tinyobj::MaterialReader {
public:
    MaterialFiles(Path folder, SourceFiles& files) : folder_(std::move(folder)), files_(files) {}

    bool operator()(const std::string& name, std::vector<tinyobj::material_t>* materials,
                    std::map<std::string, int>* numbers, std::string* warning, std::string* error) override {
        if (!is_plain_file(folder_ / name)) {
            return false;
        }
        std::istringstream text{std::string(as_text(files_.read(folder_ / name, most_text_bytes)))};
        tinyobj::LoadMtl(numbers, materials, &text, warning, error);
        return true;
    }

private:
    Path folder_;
    SourceFiles& files_;
};

// The library would read "nan" as 0, and spend its time on a file that is far too large.
void check_lines(std::istream&& text) {
    std::size_t faces = 0;
    std::size_t number = 0;
    for (std::string line; std::getline(text, line);) {
        ++number;
        require_room_for_triangles(faces += line.starts_with("f ") ? 1 : 0);
        const std::string numbers =
            line.starts_with("v ") || line.starts_with("vt ") ? lower_case(line.substr(0, line.find(" #"))) : "";
        if (numbers.find_first_of("in") != std::string::npos) {
            throw InputError(fmt::format("line {} holds a number that is not finite", number));
        }
    }
}

// Exporters write the path that the image had on the modeller's computer.
Path picture_named(std::string name, const Path& folder) {
    if (!is_utf8(name)) {
        throw InputError({}, "the name of a material's image is not UTF-8", "save its .mtl as UTF-8");
    }
    std::ranges::replace(name, '\\', '/');
    return Path(name).is_relative() && is_plain_file(folder / name) ? Path(name).lexically_normal()
                                                                    : Path(name).filename();
}

// Without materials, each group is a face, and shows the image that has the model's name, if there is one.
std::string face_of(const tinyobj::material_t* material, const std::string& group, const Path& file, ReadModel& model) {
    const std::string& wanted = material != nullptr ? material->name : group;
    const auto [face, is_new] = model.faces.try_emplace(
        wanted.empty() || !is_utf8(wanted) ? "material" + (wanted.empty() ? "" : "_" + mark_of(wanted)) : wanted);
    if (is_new && material == nullptr) {
        const Path image = Path(file).replace_extension(".png");
        face->second.picture.file = is_plain_file(image) ? image.filename() : Path();
    } else if (is_new && material->diffuse_texname.empty()) {
        face->second.tint = tint_of_linear_rgb({material->diffuse[0], material->diffuse[1], material->diffuse[2]});
    } else if (is_new) {
        face->second.picture = {picture_named(material->diffuse_texname, file.parent_path()),
                                picture_named(material->normal_texname, file.parent_path())};
    }
    return face->first;
}

Corner corner_at(const tinyobj::index_t& index, const tinyobj::attrib_t& numbers) {
    const auto vertex = static_cast<std::size_t>(index.vertex_index);
    const auto uv = static_cast<std::size_t>(index.texcoord_index);
    if (vertex >= numbers.vertices.size() / 3 || (index.texcoord_index != -1 && uv >= numbers.texcoords.size() / 2)) {
        throw InputError("a face names a vertex or a UV that is missing");
    }
    return {{numbers.vertices[3 * vertex], numbers.vertices[3 * vertex + 1], numbers.vertices[3 * vertex + 2]},
            index.texcoord_index != -1 ? glm::vec2(numbers.texcoords[2 * uv], 1 - numbers.texcoords[2 * uv + 1])
                                       : glm::vec2(0.5F)};
}

}  // namespace

ReadModel read_obj(const Path& file, SourceFiles& files) {
    const Bytes bytes = files.read(file, most_text_bytes);
    const std::string contents(as_text(bytes).substr(as_text(bytes).starts_with("\xEF\xBB\xBF") ? 3 : 0));
    check_lines(std::istringstream(contents));
    std::istringstream text(contents);
    tinyobj::attrib_t numbers;
    std::vector<tinyobj::shape_t> groups;
    std::vector<tinyobj::material_t> materials;
    std::string warning;
    std::string error;
    MaterialFiles material_files(file.parent_path(), files);
    if (!tinyobj::LoadObj(&numbers, &groups, &materials, &warning, &error, &text, &material_files)) {
        throw InputError("this is not a valid OBJ: " + error.substr(0, error.find('\n')));
    }
    if (warning.find("out of bounds") != std::string::npos) {
        throw InputError("a face names a vertex or a UV that is missing");
    }
    ReadModel model;
    model.needs_placing = true;
    for (const tinyobj::shape_t& group : groups) {
        const std::vector<tinyobj::index_t>& indices = group.mesh.indices;
        for (std::size_t first = 0; first + 2 < indices.size(); first += 3) {
            const int material = group.mesh.material_ids.at(first / 3);
            model.add_triangle(face_of(material >= 0 ? &materials.at(material) : nullptr, group.name, file, model),
                               {corner_at(indices[first], numbers), corner_at(indices[first + 1], numbers),
                                corner_at(indices[first + 2], numbers)});
        }
    }
    return model;
}

}  // namespace mipwright
