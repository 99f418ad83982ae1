#include "model_file.h"

#include "codecs/codecs.h"
#include "project/block_edits.h"

#include <fmt/format.h>
#include <glm/gtc/matrix_transform.hpp>
#include <glm/gtc/quaternion.hpp>
#include <glm/gtc/type_ptr.hpp>
#include <tiny_gltf.h>

#include <algorithm>
#include <cstring>
#include <numeric>

namespace mipwright {
namespace {

template <typename Item>
const Item& entry_at(const std::vector<Item>& list, int index, std::string_view kind) {
    if (index < 0 || index >= std::ssize(list)) {
        throw InputError(fmt::format("it names {} {}, which is missing", kind, index));
    }
    return list[index];
}

// The library reads buffers through us. For an image in a file of its own it is handed only that file's name.
tinygltf::Model parse_gltf(const Path& file, SourceFiles& files) {
    std::pair<Path, SourceFiles*> place(file.parent_path(), &files);
    tinygltf::TinyGLTF loader;
    const auto read = [](Bytes* contents, std::string* /*error*/, const std::string& name, void* context) {
        const auto& [folder, reader] = *static_cast<decltype(place)*>(context);
        const bool is_image = has_image_extension(name) || has_unsupported_image_extension(name);
        *contents = is_image ? Bytes(name.begin(), name.end()) : reader->read(folder / name, most_text_bytes);
        return true;
    };
    loader.SetFsCallbacks({[](const std::string& /*name*/, void* /*context*/) { return true; },
                           [](const std::string& name, void* /*context*/) { return name; }, read, nullptr, &place});
    loader.SetImageLoader(
        [](tinygltf::Image* image, int /*index*/, std::string* /*error*/, std::string* /*warning*/, int /*width*/,
           int /*height*/, const unsigned char* bytes, int size, void* /*context*/) {
            // It has not checked that a view lies in its buffer.
            image->image.assign(bytes, bytes + (image->bufferView < 0 ? size : 0));
            return true;
        },
        nullptr);
    const Bytes contents = files.read(file, most_text_bytes);
    const std::string_view text = as_text(contents);
    const bool is_binary = text.starts_with("glTF");
    std::uint32_t json_length = 0;
    constexpr std::size_t header_bytes = 20;
    if (is_binary && text.size() > header_bytes) {
        std::memcpy(&json_length, &text[12], sizeof json_length);
    }
    require_json_within_limits(is_binary ? text.substr(std::min(header_bytes, text.size()), json_length) : text);
    tinygltf::Model model;
    std::string error;
    std::string ignored;
    const auto length = static_cast<unsigned>(contents.size());
    if (!(is_binary ? loader.LoadBinaryFromMemory(&model, &error, &ignored, contents.data(), length)
                    : loader.LoadASCIIFromString(&model, &error, &ignored, text.data(), length, ""))) {
        throw InputError("this is not valid glTF: " + error.substr(0, std::min<std::size_t>(error.find('\n'), 200)));
    }
    if (!model.asset.version.starts_with('2')) {
        throw InputError({}, "this is not glTF 2", "export it again");
    }
    for (const std::string& extension : model.extensionsRequired) {
        if (extension.find("compression") != std::string::npos) {
            throw InputError({}, fmt::format("its meshes are packed with {}", extension),
                             "export it without compression");
        }
    }
    return model;
}

class GltfReader {
public:
    explicit GltfReader(tinygltf::Model file) : file_(std::move(file)), visited_(file_.nodes.size()) {}

    ReadModel read() {
        model_.needs_placing = true;
        for (const int node : entry_at(file_.scenes, std::max(file_.defaultScene, 0), "scene").nodes) {
            add_node(node, glm::dmat4(1), 0);
        }
        return std::move(model_);
    }

private:
    using Triangle = std::array<Corner, 3>;

    [[nodiscard]] ByteSpan view_at(int index) const {
        const tinygltf::BufferView& view = entry_at(file_.bufferViews, index, "buffer view");
        const Bytes& buffer = entry_at(file_.buffers, view.buffer, "buffer").data;
        if (view.byteOffset > buffer.size() || view.byteLength > buffer.size() - view.byteOffset) {
            throw InputError(fmt::format("buffer view {} runs past the end of its buffer", index));
        }
        return ByteSpan(buffer).subspan(view.byteOffset, view.byteLength);
    }

    template <typename Number>
    static double number_at(const std::uint8_t* bytes, bool normalized) {
        Number number{};
        std::memcpy(&number, bytes, sizeof number);
        return normalized && std::is_integral_v<Number>
                   ? std::max(-1.0, 1.0 * number / std::numeric_limits<Number>::max())
                   : number;
    }

    // The first `width` numbers of each of an accessor's items.
    [[nodiscard]] std::vector<glm::dvec3> items_of(int index, int width) const {
        static const std::map<int, double (*)(const std::uint8_t*, bool)> readers{
            {TINYGLTF_COMPONENT_TYPE_BYTE, number_at<std::int8_t>},
            {TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE, number_at<std::uint8_t>},
            {TINYGLTF_COMPONENT_TYPE_SHORT, number_at<std::int16_t>},
            {TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT, number_at<std::uint16_t>},
            {TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT, number_at<std::uint32_t>},
            {TINYGLTF_COMPONENT_TYPE_FLOAT, number_at<float>}};
        const tinygltf::Accessor& accessor = entry_at(file_.accessors, index, "accessor");
        require_room_for_triangles(accessor.count / 3);
        const ByteSpan view = view_at(accessor.bufferView);
        const int stride = accessor.ByteStride(file_.bufferViews[accessor.bufferView]);
        const std::size_t size = tinygltf::GetComponentSizeInBytes(accessor.componentType);
        if (!readers.contains(accessor.componentType) || accessor.sparse.isSparse || stride <= 0 ||
            accessor.count == 0 || accessor.byteOffset > view.size() ||
            (accessor.count - 1) * stride + width * size > view.size() - accessor.byteOffset) {
            throw InputError(
                fmt::format("accessor {} is sparse, empty, or runs past the end of its buffer view", index));
        }
        std::vector<glm::dvec3> items(accessor.count, glm::dvec3(0));
        for (std::size_t item = 0; item < items.size(); ++item) {
            for (int part = 0; part < width; ++part) {
                items[item][part] = readers.at(accessor.componentType)(
                    &view[accessor.byteOffset + item * stride + part * size], accessor.normalized);
            }
        }
        return items;
    }

    Path picture_of(int texture) {
        if (texture < 0) {
            return {};
        }
        const int index = entry_at(file_.textures, texture, "texture").source;
        const tinygltf::Image& image = entry_at(file_.images, index, "image");
        const auto [known, is_new] = pictures_.try_emplace(index);
        if (is_new && !image.uri.empty()) {
            known->second =
                Path(has_image_extension(image.uri) ? std::string(as_text(image.image)) : image.uri).lexically_normal();
        } else if (is_new) {
            const ByteSpan bytes = image.bufferView >= 0 ? view_at(image.bufferView) : image.image;
            known->second = model_.embed(image.name, {bytes.begin(), bytes.end()});
        }
        return known->second;
    }

    const std::string& face_of(int index, const tinygltf::Material& material) {
        const auto [known, is_new] = faces_.try_emplace(index);
        if (is_new) {
            known->second = unique_name(material.name.empty() ? "material" : material.name, names_);
            std::vector<double> colour = material.pbrMetallicRoughness.baseColorFactor;
            colour.resize(3, 1);
            model_.faces[known->second] = {{picture_of(material.pbrMetallicRoughness.baseColorTexture.index),
                                            picture_of(material.normalTexture.index)},
                                           tint_of_linear_rgb(glm::make_vec3(colour.data())),
                                           !material.extensions.contains("KHR_materials_unlit")};
            const AlphaMode mode = material.alphaMode == "MASK" ? AlphaMode::Cutout : AlphaMode::Opaque;
            // Modellers say BLEND of any texture with alpha, so there its texels decide.
            blends_ = blends_ || material.alphaMode == "BLEND";
            model_.alpha_mode =
                blends_ ? std::nullopt : std::optional(std::max(model_.alpha_mode.value_or(mode), mode));
        }
        return known->second;
    }

    static glm::dvec2 transformed(glm::dvec2 uv, const tinygltf::TextureInfo& texture) {
        const auto found = texture.extensions.find("KHR_texture_transform");
        if (found == texture.extensions.end() || !found->second.IsObject()) {
            return uv;
        }
        const auto pair_at = [&](const char* key, double usual) {
            const tinygltf::Value& list = found->second.Get(key);
            return list.ArrayLen() == 2 ? glm::dvec2(list.Get(0).GetNumberAsDouble(), list.Get(1).GetNumberAsDouble())
                                        : glm::dvec2(usual);
        };
        const double angle = found->second.Get("rotation").GetNumberAsDouble();
        return pair_at("offset", 0) + glm::dmat2(std::cos(angle), -std::sin(angle), std::sin(angle), std::cos(angle)) *
                                          (pair_at("scale", 1) * uv);
    }

    [[nodiscard]] std::vector<Corner> corners_in(const tinygltf::Primitive& primitive,
                                                 const tinygltf::TextureInfo& texture,
                                                 const glm::dmat4& placement) const {
        const std::vector<glm::dvec3> positions = items_of(primitive.attributes.at("POSITION"), 3);
        const auto set = primitive.attributes.find(fmt::format("TEXCOORD_{}", texture.texCoord));
        const std::vector<glm::dvec3> uvs = set != primitive.attributes.end()
                                                ? items_of(set->second, 2)
                                                : std::vector(positions.size(), glm::dvec3(0.5));
        const std::vector<glm::dvec3> indices =
            primitive.indices >= 0 ? items_of(primitive.indices, 1) : std::vector<glm::dvec3>();
        std::vector<Corner> corners(primitive.indices >= 0 ? indices.size() : positions.size());
        for (int at = 0; at < std::ssize(corners); ++at) {
            const int vertex = indices.empty()
                                   ? at
                                   : (indices[at].x >= 0 && indices[at].x < 1e9 ? static_cast<int>(indices[at].x) : -1);
            corners[at] = {placement * glm::dvec4(entry_at(positions, vertex, "vertex"), 1),
                           transformed(entry_at(uvs, vertex, "vertex"), texture)};
        }
        return corners;
    }

    // Whether every edge has a triangle on each side, so that no back can be seen.
    static bool is_closed(const std::vector<Triangle>& triangles) {
        std::map<std::array<float, 6>, int> edges;
        for (const Triangle& triangle : triangles) {
            for (std::size_t corner = 0; corner < 3; ++corner) {
                const glm::vec3 from = triangle.at(corner).position;
                const glm::vec3 to = triangle.at((corner + 1) % 3).position;
                ++edges[{from.x, from.y, from.z, to.x, to.y, to.z}];
                --edges[{to.x, to.y, to.z, from.x, from.y, from.z}];
            }
        }
        return std::ranges::all_of(edges, [](const auto& edge) { return edge.second == 0; });
    }

    void add_mesh(const tinygltf::Mesh& mesh, const glm::dmat4& placement) {
        std::vector<Triangle> all;
        std::vector<std::pair<const std::string*, Triangle>> backs;
        for (const tinygltf::Primitive& primitive : mesh.primitives) {
            if (primitive.mode < TINYGLTF_MODE_TRIANGLES || !primitive.attributes.contains("POSITION")) {
                continue;
            }
            const tinygltf::Material material = primitive.material >= 0
                                                    ? entry_at(file_.materials, primitive.material, "material")
                                                    : tinygltf::Material();
            const std::vector<Corner> corners =
                corners_in(primitive, material.pbrMetallicRoughness.baseColorTexture, placement);
            for (std::size_t last = 2; last < corners.size();
                 last += primitive.mode == TINYGLTF_MODE_TRIANGLES ? 3 : 1) {
                Triangle triangle{corners[primitive.mode == TINYGLTF_MODE_TRIANGLE_FAN ? 0 : last - 2],
                                  corners[last - 1], corners[last]};
                if ((primitive.mode == TINYGLTF_MODE_TRIANGLE_STRIP && last % 2 == 1) !=
                    (glm::determinant(placement) < 0)) {
                    std::swap(triangle[0], triangle[1]);
                }
                const std::string& face = face_of(primitive.material, material);
                model_.add_triangle(face, all.emplace_back(triangle));
                if (material.doubleSided) {
                    backs.emplace_back(&face, Triangle{triangle[2], triangle[1], triangle[0]});
                }
            }
        }
        for (const auto& [face, triangle] :
             std::span(backs).first(backs.empty() || is_closed(all) ? 0 : backs.size())) {
            model_.add_triangle(*face, triangle);
        }
    }

    void add_node(int index, glm::dmat4 placement, int depth) {
        const tinygltf::Node& node = entry_at(file_.nodes, index, "node");
        if (visited_[index]) {
            throw InputError(fmt::format("its nodes form a cycle, or node {} has two parents", index));
        }
        visited_[index] = true;
        require_shallow(depth);
        placement *= node.matrix.size() == 16 ? glm::make_mat4(node.matrix.data()) : glm::dmat4(1);
        placement = node.translation.size() == 3 ? glm::translate(placement, glm::make_vec3(node.translation.data()))
                                                 : placement;
        if (const std::vector<double>& turn = node.rotation; turn.size() == 4) {
            placement *= glm::mat4_cast(glm::dquat(turn[3], turn[0], turn[1], turn[2]));
        }
        placement = node.scale.size() == 3 ? glm::scale(placement, glm::make_vec3(node.scale.data())) : placement;
        if (node.mesh >= 0) {
            add_mesh(entry_at(file_.meshes, node.mesh, "mesh"), placement);
        }
        for (const int child : node.children) {
            add_node(child, placement, depth + 1);
        }
    }

    tinygltf::Model file_;
    std::vector<bool> visited_;
    ReadModel model_;
    std::map<int, Path> pictures_;
    std::map<int, std::string> faces_;  // By material.
    std::set<std::string> names_;
    bool blends_ = false;
};

}  // namespace

ReadModel read_gltf(const Path& file, SourceFiles& files) {
    return GltfReader(parse_gltf(file, files)).read();
}

}  // namespace mipwright
