#include "pack_models.h"

#include "blocks/orientation.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <nlohmann/json.hpp>

namespace mipwright {
namespace {

using Element = PackModels::Element;
using Variables = PackModels::Variables;

constexpr std::size_t most_parents = 64;

// In the order of our cube's faces.
using SixNames = std::array<const char*, 6>;
constexpr SixNames pack_face_names{"up", "down", "north", "south", "east", "west"};

struct GameParent {
    SixNames variables;
    std::string_view shape = "cube";
    bool tinted = false;
    bool flip = false;
};

constexpr SixNames named(const char* top, const char* bottom, const char* side, const char* front = nullptr) {
    return {top, bottom, front != nullptr ? front : side, side, side, side};
}

const std::map<std::string_view, GameParent> game_parents{
    {"cube", {pack_face_names}},
    {"cube_directional", {pack_face_names}},
    {"cube_mirrored", {pack_face_names, "cube", false, true}},
    {"cube_all", {named("all", "all", "all")}},
    {"cube_mirrored_all", {named("all", "all", "all"), "cube", false, true}},
    {"leaves", {named("all", "all", "all"), "cube", true}},
    {"cube_column", {named("end", "end", "side")}},
    {"cube_column_horizontal", {named("end", "end", "side")}},
    {"cube_column_mirrored", {named("end", "end", "side"), "cube", false, true}},
    {"cube_top", {named("top", "side", "side")}},
    {"cube_bottom_top", {named("top", "bottom", "side")}},
    {"orientable", {named("top", "top", "side", "front")}},
    {"orientable_with_bottom", {named("top", "bottom", "side", "front")}},
    {"orientable_vertical", {named("front", "side", "side")}},
    {"template_glazed_terracotta", {named("pattern", "pattern", "pattern")}},
    {"slab", {named("top", "bottom", "side"), "slab"}},
    {"slab_top", {named("top", "bottom", "side"), "slab"}},
    {"half_slab", {named("top", "bottom", "side"), "slab"}},
    {"stairs", {named("top", "bottom", "side"), "stairs"}},
    {"cross", {named("cross", "cross", "cross"), "cross"}},
    {"tinted_cross", {named("cross", "cross", "cross"), "cross", true}}};

// Empty where the variables lead nowhere, as in a model that is only a parent.
std::string texture_behind(std::string text, const Variables& variables) {
    for (std::size_t step = 0; step <= variables.size(); ++step) {
        if (!text.starts_with('#')) {
            return text.empty() ? text : resource_name(text);
        }
        const auto variable = variables.find(text.substr(1));
        text = variable != variables.end() ? variable->second : "";
    }
    return {};
}

Element element_of(const Json& json) {
    const auto corner = [&](const char* key) {
        const auto at = json.at(key).get<std::array<float, 3>>();
        return glm::vec3(at[0], at[1], at[2]);
    };
    const Json rotation = json.value("rotation", Json::object());
    Element element{corner("from"), corner("to"), rotation.value("angle", 0.0) != 0};
    const Json faces = json.value("faces", Json::object());
    for (const auto& face : faces.items()) {
        const auto uv = face.value().value("uv", std::array<float, 4>{});
        const bool upside_down = uv[1] > uv[3];
        const auto texture = face.value().at("texture").get<std::string>();
        element.faces[face.key()] = {
            texture.starts_with('#') || texture.find('/') != std::string::npos ? texture : "#" + texture,
            face.value().value("tintindex", -1) >= 0,
            (face.value().value("rotation", 0) / 90 % 4 + (upside_down ? 6 : 4)) % 4, (uv[0] > uv[2]) != upside_down};
    }
    return element;
}

glm::vec3 extent_of(const Element& element) {
    return element.is_diagonal ? glm::vec3(0) : glm::abs(element.to - element.from);
}

// Null if we have no such shape.
const Shape* shape_of(const std::vector<Element>& elements) {
    const auto all_are = [&](glm::vec3 size) {
        return std::ranges::all_of(elements, [&](const Element& element) { return extent_of(element) == size; });
    };
    constexpr glm::vec3 half{16, 8, 16};
    if (all_are(glm::vec3(16))) {
        return &cube_shape();
    }
    if (all_are(half) && elements.size() == 1) {
        return find_shape("slab");
    }
    if (elements.size() != 2) {
        return nullptr;
    }
    const glm::vec3 step = extent_of(elements[1]);
    if (extent_of(elements[0]) == half && step.y == 8 && step.x * step.z == 8 * 16) {
        return find_shape("stairs");
    }
    return elements[0].is_diagonal && elements[1].is_diagonal ? find_shape("cross") : nullptr;
}

void draw_elements(const std::vector<Element>& elements, ModelLook& look) {
    const Shape* shape = shape_of(elements);
    look.is_exact = shape != nullptr;
    look.shape = look.is_exact ? shape : &cube_shape();
    look.faces.resize(look.shape->faces.size());
    const auto largest = std::ranges::max_element(elements, {}, [](const Element& element) {
        const glm::vec3 size = extent_of(element);
        return element.faces.empty() ? -1 : size.x * size.y + size.y * size.z + size.z * size.x;
    });
    for (std::size_t face = 0; face < look.faces.size() && !largest->faces.empty(); ++face) {
        for (const Element& element : shape == &cube_shape() ? elements : std::vector{*largest}) {
            if (const auto layer = element.faces.find(pack_face_names.at(face)); layer != element.faces.end()) {
                look.faces[face].push_back(layer->second);
            }
        }
        if (look.faces[face].empty()) {
            look.faces[face] = {largest->faces.begin()->second};
        }
    }
}

// For a parent that neither the pack nor we know.
SixNames guessed_variables(const Variables& variables) {
    const auto other =
        std::ranges::find_if(variables, [](const auto& variable) { return variable.first != "particle"; });
    const auto first_of = [&](std::initializer_list<const char*> names) {
        const auto* found = std::ranges::find_if(names, [&](const char* name) { return variables.contains(name); });
        return found != names.end() ? *found : (other != variables.end() ? other->first.c_str() : "");
    };
    return named(first_of({"top", "end", "all"}), first_of({"bottom", "end", "top", "all"}), first_of({"side", "all"}),
                 first_of({"front", "side", "all"}));
}

void draw_game_parent(const std::string& name, const Variables& variables, ModelLook& look) {
    const auto known = game_parents.find(name.substr(name.rfind('/') + 1));
    look.is_exact = known != game_parents.end();
    const GameParent parent = look.is_exact ? known->second : GameParent{guessed_variables(variables)};
    look.shape = find_shape(parent.shape);
    for (std::size_t face = 0; face < look.shape->faces.size(); ++face) {
        look.faces.push_back({{fmt::format("#{}", parent.variables.at(face)), parent.tinted, 0, parent.flip}});
    }
}

void resolve_textures(const Variables& variables, ModelLook& look) {
    for (std::vector<ModelLayer>& layers : look.faces) {
        for (ModelLayer& layer : layers) {
            layer.texture = texture_behind(layer.texture, variables);
            look.textures.insert(layer.texture);
        }
        std::erase_if(layers, [](const ModelLayer& layer) { return layer.texture.empty(); });
    }
    if (std::ranges::any_of(look.faces, &std::vector<ModelLayer>::empty)) {
        look.faces.clear();
    }
    look.textures.erase("");
    look.particle = texture_behind("#particle", variables);
}

}  // namespace

std::string resource_name(const std::string& text) {
    return text.find(':') == std::string::npos ? "minecraft:" + text : text;
}

void PackModels::add(const std::string& name, const Json& json) {
    Model model{json.contains("parent") ? resource_name(json["parent"].get<std::string>()) : ""};
    const Json textures = json.value("textures", Json::object());
    for (const auto& variable : textures.items()) {
        const Json& value = variable.value();
        model.variables[variable.key()] = (value.is_object() ? value.at("sprite") : value).get<std::string>();
    }
    for (const Json& element : json.value("elements", Json::array())) {
        (model.elements ? *model.elements : model.elements.emplace()).push_back(element_of(element));
    }
    models_[name] = std::move(model);
}

std::vector<std::string> PackModels::names() const {
    std::vector<std::string> all;
    for (const auto& model : models_) {
        all.push_back(model.first);
    }
    return all;
}

std::optional<ModelLook> PackModels::look_of(const std::string& name) const {
    if (!models_.contains(name)) {
        return std::nullopt;
    }
    Model whole{name};
    std::vector<std::string> line;
    while (models_.contains(whole.parent)) {
        if (const auto first = std::ranges::find(line, whole.parent); first != line.end()) {
            throw InputError({},
                             fmt::format("the parents of these models form a cycle: {} -> {}",
                                         fmt::join(first, line.end(), " -> "), whole.parent),
                             "give one of them another parent");
        }
        if (line.size() > most_parents) {
            throw InputError({}, fmt::format("the model {} is over the limit of {} parents", name, most_parents));
        }
        const Model& model = models_.at(line.emplace_back(whole.parent));
        whole.variables.insert(model.variables.begin(), model.variables.end());
        whole.elements = whole.elements ? whole.elements : model.elements;
        whole.parent = model.parent;
    }
    ModelLook look;
    if (whole.elements) {
        draw_elements(*whole.elements, look);
        for (const Element& element : *whole.elements) {
            for (const auto& face : element.faces) {
                look.textures.insert(texture_behind(face.second.texture, whole.variables));
            }
        }
    } else {
        draw_game_parent(whole.parent, whole.variables, look);
    }
    resolve_textures(whole.variables, look);
    return look;
}

Variant turned_cube(const Variant& cube, int x_turns, int y_turns, bool locks_uvs) {
    int orientation = 0;
    for (int turn = 0; turn < x_turns + y_turns; ++turn) {
        orientation = turned(orientation, turn < x_turns ? glm::ivec3(-1, 0, 0) : glm::ivec3(0, -1, 0));
    }
    const glm::mat3& rotation = rotation_of(orientation);
    const std::vector<ShapeFace>& faces = cube_shape().faces;
    Variant result = cube;
    for (std::size_t from = 0; from < faces.size(); ++from) {
        const auto to = std::ranges::find(faces, rotation * faces[from].normal(0),
                                          [](const ShapeFace& face) { return face.normal(0); });
        const glm::vec3 up = to->positions[3] - to->positions[0];
        const glm::vec3 right = to->positions[1] - to->positions[0];
        const std::array ways{up, right, -up, -right};
        const auto* way = std::ranges::find(ways, rotation * (faces[from].positions[3] - faces[from].positions[0]));
        Face& face = result.faces[to - faces.begin()] = cube.faces[from];
        face.turns = (face.turns + (locks_uvs ? 0 : static_cast<int>(way - ways.begin()))) % 4;
    }
    return result;
}

}  // namespace mipwright
