#include "model_file.h"

#include "base/text.h"
#include "codecs/codecs.h"
#include "pack/pack_json.h"
#include "pack/pack_models.h"
#include "project/block_edits.h"

#include <glm/gtc/matrix_transform.hpp>

extern "C" {
#include <b64/cdecode.h>
}

namespace mipwright {
namespace {

Bytes decoded_base64(std::string_view text) {
    Bytes bytes(text.size() + 1);
    base64_decodestate state{};
    base64_init_decodestate(&state);
    bytes.resize(
        base64_decode_block(text.data(), static_cast<int>(text.size()), reinterpret_cast<char*>(bytes.data()), &state));
    return bytes;
}

glm::vec3 point_at(const Json& json, const char* key) {
    return json.contains(key) ? vector_of<3>(json[key]) : glm::vec3(0);
}

// Blockbench keeps a quad's corners in the order in which they were made, which may cross itself.
std::vector<Corner> untangled(const std::vector<Corner>& corners) {
    if (corners.size() != 4) {
        return corners;
    }
    const auto area = [](const std::vector<Corner>& quad) {
        return glm::length(glm::cross(quad[2].position - quad[0].position, quad[3].position - quad[1].position));
    };
    return std::ranges::max(std::array{corners, std::vector{corners[2], corners[0], corners[1], corners[3]},
                                       std::vector{corners[0], corners[2], corners[1], corners[3]}},
                            {}, area);
}

class BbmodelReader {
public:
    explicit BbmodelReader(const Json& json) : json_(json) {
        // Only the format for Java's blocks has its origin in the block's corner.
        const bool is_centred = json.at("meta").value("model_format", "java_block") != "java_block";
        shift_ = is_centred ? glm::vec3(sixteenths / 2, 0, sixteenths / 2) : glm::vec3(0);
    }

    ReadModel read() {
        for (const Json& texture : json_.value("textures", Json::array())) {
            read_texture(texture);
        }
        for (const Json& group : json_.value("groups", Json::array())) {
            groups_[group.at("uuid")] = group;
        }
        walk(json_.value("outliner", Json::array()), glm::dmat4(1));
        for (const Json& element : json_.at("elements")) {
            const auto known = placements_.find(element.value("uuid", ""));
            const std::optional<glm::dmat4> placement = known != placements_.end() ? known->second : glm::dmat4(1);
            const std::string type = element.value("type", "cube");
            if (placement && element.value("export", true) && type == "cube") {
                add_cube(element, *placement);
            } else if (placement && element.value("export", true) && type == "mesh") {
                add_mesh(element, *placement);
            }
        }
        return std::move(model_);
    }

private:
    struct Sheet {  // NOLINT(bugprone-exception-escape): Json frees nested values through a list.
        std::string name;
        std::string uuid;
        ReadModel::Picture picture;
        glm::vec2 uv_size{sixteenths};
    };

    [[nodiscard]] glm::vec2 uv_size_of(const Json& texture) const {
        const Json resolution = json_.value("resolution", Json::object());
        // Java's blocks have one size for all their textures.
        const Json own =
            shift_ == glm::vec3(0) && !resolution.empty()
                ? Json::object()
                : Json{{"width", texture.value("uv_width", Json())}, {"height", texture.value("uv_height", Json())}};
        const auto side = [&](const char* key) {
            return float_of(own.value(key, Json()).is_number() ? own[key] : resolution.value(key, Json(sixteenths)));
        };
        const glm::vec2 size(side("width"), side("height"));
        return glm::max(size, 1.0F);
    }

    void read_texture(const Json& json) {
        const std::string name = json.value("name", "texture");
        const std::string stem = Path(name).stem().string();
        Sheet& sheet =
            sheets_.emplace_back(Sheet{unique_name(stem.empty() ? "texture" : stem, names_), json.value("uuid", "")});
        sheet.uv_size = uv_size_of(json);
        const std::string source = json.value("source", "");
        if (!source.starts_with("data:")) {
            sheet.picture.file = Path(json.value("relative_path", name)).lexically_normal();
            return;
        }
        sheet.picture.file =
            embed(model_.embedded, name, decoded_base64(std::string_view(source).substr(source.find(',') + 1)));
        // An image that is taller than its UVs by a whole number is a strip of frames.
        const double frame_height = json.value("width", 0.0) * sheet.uv_size.y / sheet.uv_size.x;
        if (frame_height >= 1 && frame_height <= max_image_side && json.value("height", 0.0) >= 2 * frame_height &&
            std::fmod(json.value("height", 0.0), frame_height) == 0) {
            sheet.picture.animation = {{"height", static_cast<int>(frame_height)},
                                       {"frametime", json.value("frame_time", 1.0)},
                                       {"interpolate", json.value("frame_interpolate", false)}};
        }
    }

    // What a group that is not exported holds gets no placement.
    void walk(const Json& children, const std::optional<glm::dmat4>& placement) {
        for (const Json& child : children) {
            if (child.is_string()) {
                placements_[child] = placement;
                continue;
            }
            const auto listed = groups_.find(child.value("uuid", ""));
            const Json& group = listed != groups_.end() ? listed->second : child;
            std::optional<glm::dmat4> inner = group.value("export", true) ? placement : std::nullopt;
            if (inner && point_at(group, "rotation") != glm::vec3(0)) {
                *inner *= rotation_about(point_at(group, "origin"), point_at(group, "rotation"));
            }
            walk(child.value("children", Json::array()), inner);
        }
    }

    // The face's name and the size of its UVs. A face whose texture is null is not drawn, and one with none is white.
    std::optional<std::pair<std::string, glm::vec2>> face_for(const Json& face, bool shaded) {
        const Json texture = face.value("texture", Json(false));
        if (texture.is_null()) {
            return std::nullopt;
        }
        const auto sheet = std::ranges::find_if(
            sheets_, [&](const Sheet& one) { return texture == one.uuid || texture == &one - sheets_.data(); });
        if (sheet == sheets_.end() && !texture.is_boolean()) {
            throw InputError({}, fmt::format("a face has the texture {}, which is missing", texture.dump()),
                             "give it one in Blockbench");
        }
        const Sheet plain{.name = "untextured", .uv_size = uv_size_of(Json::object())};
        const Sheet& found = sheet != sheets_.end() ? *sheet : plain;
        const std::string name = found.name + (shaded ? "" : "_unshaded");
        model_.faces.try_emplace(name, ReadModel::Surface{.picture = found.picture, .shaded = shaded});
        return std::pair(name, found.uv_size);
    }

    void add_polygon(const std::string& face, std::vector<Corner> corners, const glm::dmat4& placement) {
        for (Corner& corner : corners) {
            corner.position = (glm::vec3(placement * glm::dvec4(corner.position, 1)) + shift_) / sixteenths - 0.5F;
        }
        for (std::size_t last = 2; last < corners.size(); ++last) {
            model_.add_triangle(face, {corners[0], corners[last - 1], corners[last]});
        }
    }

    void add_cube(const Json& json, const glm::dmat4& placement) {
        const float inflate = float_of(json.value("inflate", Json(0)));
        ModelBox box{vector_of<3>(json.at("from")) - inflate + shift_,
                     vector_of<3>(json.at("to")) + inflate + shift_,
                     {},
                     point_at(json, "origin") + shift_,
                     point_at(json, "rotation"),
                     json.value("rescale", false)};
        const Json faces = json.value("faces", Json::object());
        for (const Direction direction : directions) {
            const auto face = faces.find(std::string(name_in(direction_names, direction)));
            if (const auto shown = face != faces.end() ? face_for(*face, json.value("shade", true)) : std::nullopt) {
                box.sides.at(index_of(direction)) = {
                    shown->first, vector_of<4>(face->at("uv")) * sixteenths / glm::vec4(shown->second, shown->second),
                    quarter_turns_at(*face, "rotation")};
            }
        }
        // Checks its numbers.
        const Shared<Model> alone = Model::of({box});
        if (placement == glm::dmat4(1)) {
            box.cull_outer_sides();
            model_.boxes.push_back(std::move(box));
            return;
        }
        // A box has one rotation, so one in a turned group becomes triangles.
        for (Polygon& side : polygons_of(*alone)) {
            for (Corner& corner : side.corners()) {
                corner.position = (corner.position + 0.5F) * sixteenths - shift_;
            }
            add_polygon(*side.face, {side.storage.begin(), side.storage.end()}, placement);
        }
    }

    void add_mesh(const Json& json, glm::dmat4 placement) {
        // Unlike a cube, a mesh turns round Z first.
        placement = glm::translate(placement, glm::dvec3(point_at(json, "origin")));
        for (int axis = 0; axis < 3; ++axis) {
            placement *= rotation_about({}, point_at(json, "rotation") * glm::mat3(1)[axis]);
        }
        const nlohmann::json vertices = json.at("vertices");
        for (const Json& face : json.at("faces")) {
            if (const auto shown = face_for(face, true)) {
                std::vector<Corner> corners;
                for (const std::string& key : face.at("vertices").get<std::vector<std::string>>()) {
                    corners.push_back(
                        {vector_of<3>(vertices.at(key)), vector_of<2>(face.at("uv").at(key)) / shown->second});
                }
                add_polygon(shown->first, untangled(corners), placement);
            }
        }
    }

    const Json& json_;
    glm::vec3 shift_{0};
    ReadModel model_;
    std::vector<Sheet> sheets_;
    std::set<std::string> names_{"untextured"};
    std::map<std::string, Json> groups_;
    std::map<std::string, std::optional<glm::dmat4>> placements_;  // By the uuids of elements.
};

}  // namespace

ReadModel read_bbmodel(const Path& file, SourceFiles& files) {
    ReadModel model;
    Diagnostics faults;
    read_pack_json(file, files, faults, [&](const Json& json) { model = BbmodelReader(json).read(); });
    if (!faults.empty()) {
        const std::string& cause = faults.front().cause;
        throw InputError(file, "this is not a model as Blockbench saves it " + cause.substr(cause.find('(')));
    }
    return model;
}

}  // namespace mipwright
