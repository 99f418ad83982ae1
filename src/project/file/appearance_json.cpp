#include "entry_json.h"

#include "base/text.h"
#include "blocks/joined_tiles.h"
#include "blocks/states.h"

#include <fmt/format.h>

#include <algorithm>

namespace mipwright {
namespace {

// A block with states lists each of its faces once, as it first appears. A state lists only those that differ.
using UsualFaces = std::map<std::string, Face, std::less<>>;

// Only an origin can name a cell that has been dropped.
Json uid_json(CellId id, const Project& project) {
    const Cell* cell = project.find_cell(id);
    return cell != nullptr ? Json(cell->uid) : Json();
}

void write_face(const std::string& name, const Face& face, const Project& project, Json& json) {
    json["faces"][name] = uid_json(face.cell, project);
    if (!face.is_plain()) {
        Json& options = json["face_options"][name] = {
            {"rotation", face.turns * degrees_per_turn}, {"flip", face.flip}, {"tint", tint_text(face.tint)}};
        if (!face.shaded) {
            options["shade"] = false;
        }
    }
}

void write_variant(const Variant& variant, const UsualFaces& usual, const Project& project, Json& json) {
    for (std::size_t index = 0; index < variant.faces.size(); ++index) {
        const std::string& name = variant.shape->faces[index].name;
        if (const auto known = usual.find(name); known == usual.end() || known->second != variant.faces[index]) {
            write_face(name, variant.faces[index], project, json);
        }
    }
    if (variant.weight != 1) {
        json["weight"] = variant.weight;
    }
}

void write_look(const BlockState& state, const UsualFaces& usual, const Project& project, Json& json) {
    const Variant& first = state.variants.front();
    json["shape"] = first.shape->recipe;
    write_variant(first, usual, project, json);
    for (const Variant& variant : std::span(state.variants).subspan(1)) {
        Json other = variant.shape != first.shape ? Json{{"shape", variant.shape->recipe}} : Json::object();
        write_variant(variant, usual, project, other);
        json["other_variants"].push_back(std::move(other));
    }
}

void write_states(const Appearance& appearance, const Project& project, Json& json) {
    UsualFaces usual;
    appearance.for_each_variant([&](const Variant& variant) {
        for (std::size_t index = 0; index < variant.faces.size(); ++index) {
            if (usual.try_emplace(variant.shape->faces[index].name, variant.faces[index]).second) {
                write_face(variant.shape->faces[index].name, variant.faces[index], project, json);
            }
        }
    });
    json["state_names"] = appearance.state_names;
    Json& states = json["states"];
    for (const BlockState& state : appearance.states) {
        Json& entry = states.emplace_back(Json::object());
        entry["state"] = state.number;
        entry["values"] = state.values;
        write_look(state, usual, project, entry);
    }
}

Face read_face(const JsonField& json, const std::string& name, const CellReader& cell_at) {
    Face face{cell_at(json.at("faces").at(name))};
    const std::optional<JsonField> all = json.find("face_options");
    if (const std::optional<JsonField> options = all ? all->find(name) : std::nullopt) {
        face.turns = read_turns(*options);
        face.flip = options->is_set("flip");
        face.tint = options->find("tint") ? read_tint(options->at("tint")) : no_tint;
        face.shaded = !options->find("shade") || options->is_set("shade");
    }
    return face;
}

Variant read_variant(const JsonField& json, const Shared<Shape>& shape, const UsualFaces& usual,
                     const CellReader& cell_at) {
    Variant variant{{}, json.find("weight") ? json.at("weight").integer(1, greatest_weight) : 1, shape};
    const std::optional<JsonField> own = json.find("faces");
    for (const ShapeFace& face : shape->faces) {
        const auto known = own && own->find(face.name) ? usual.end() : usual.find(face.name);
        variant.faces.push_back(known != usual.end() ? known->second : read_face(json, face.name, cell_at));
    }
    return variant;
}

std::vector<Variant> read_look(const JsonField& json, const UsualFaces& usual, References& references,
                               const CellReader& cell_at) {
    const Shared<Shape> shape = references.shape(json.at("shape"));
    std::vector<Variant> variants{read_variant(json, shape, usual, cell_at)};
    for (const JsonField& other : json.items_at("other_variants")) {
        variants.push_back(
            read_variant(other, other.find("shape") ? references.shape(other.at("shape")) : shape, usual, cell_at));
    }
    return variants;
}

void read_states(const JsonField& json, References& references, const CellReader& cell_at, Appearance& appearance) {
    UsualFaces usual;
    for (const std::string& name : json.at("faces").keys()) {
        usual[name] = read_face(json, name, cell_at);
    }
    appearance.state_names = json.at("state_names").texts();
    for (const JsonField& entry : json.at("states").items()) {
        appearance.states.push_back({entry.at("state").integer(0, greatest_state_number), entry.at("values").texts(),
                                     read_look(entry, usual, references, cell_at)});
        if (appearance.states.back().values.size() != appearance.state_names.size()) {
            throw entry.at("values").error("must have one for each of the state_names");
        }
    }
    std::ranges::sort(appearance.states, {}, &BlockState::number);
    if (appearance.states.empty() ||
        std::ranges::adjacent_find(appearance.states, {}, &BlockState::number) != appearance.states.end()) {
        throw json.at("states").error("must list at least one state, and no number twice");
    }
}

}  // namespace

int read_turns(const JsonField& json) {
    const std::optional<JsonField> rotation = json.find("rotation");
    const int degrees = rotation ? rotation->integer(0, 3 * degrees_per_turn) : 0;
    if (degrees % degrees_per_turn != 0) {
        throw rotation->error("must be 0, 90, 180 or 270");
    }
    return degrees / degrees_per_turn;
}

Json appearance_json(const Appearance& appearance, const Project& project) {
    Json json;
    if (appearance.state_names.empty() && appearance.states.front().number == 0) {
        write_look(appearance.states.front(), {}, project, json);
    } else {
        write_states(appearance, project, json);
    }
    if (!appearance.former_states.empty()) {
        json["former_states"] = appearance.former_states;
    }
    if (appearance.joins) {
        json["joins"]["solid"] = appearance.joins->solid;
        if (!appearance.joins->group.empty()) {
            json["joins"]["group"] = appearance.joins->group;
        }
    }
    for (const CellId tile : appearance.joined_tiles) {
        json["joined_tiles"].push_back(uid_json(tile, project));
    }
    if (appearance.alpha_mode) {
        json["source_alpha_mode"] = name_in(alpha_mode_names, *appearance.alpha_mode);
    }
    for (const auto& [name, value] : appearance.properties) {
        json["properties"][name] = std::visit([](const auto& held) { return Json(held); }, value);
    }
    return json;
}

Appearance read_appearance(const JsonField& json, References& references, const CellReader& cell_at) {
    Appearance appearance;
    if (json.find("states")) {
        read_states(json, references, cell_at, appearance);
    } else {
        appearance.states.push_back({.variants = read_look(json, {}, references, cell_at)});
    }
    for (const JsonField& former : json.items_at("former_states")) {
        const std::vector<JsonField> pair = former.items(2);
        appearance.former_states[pair[0].integer(0, greatest_state_number)] = pair[1].as_typed();
    }
    if (const std::optional<JsonField> joins = json.find("joins")) {
        appearance.joins = {joins->text_at("group"), joins->is_set("solid")};
    }
    std::ranges::transform(json.items_at("joined_tiles"), std::back_inserter(appearance.joined_tiles), cell_at);
    if (const std::size_t count = appearance.joined_tiles.size();
        count != 0 && count != edge_tile_count && count != blob_tile_count) {
        throw json.at("joined_tiles").error("must list 16 or 47 cells");
    }
    if (const std::optional<JsonField> mode = json.find("source_alpha_mode")) {
        appearance.alpha_mode = static_cast<AlphaMode>(mode->choice(alpha_mode_names));
    }
    if (const std::optional<JsonField> properties = json.find("properties")) {
        for (const std::string& name : properties->keys()) {
            appearance.properties[name] = properties->at(name).single_value();
        }
    }
    return appearance;
}

}  // namespace mipwright
