#include <fmt/format.h>

#include <algorithm>

#include "base/unicode.h"
#include "entry_json.h"

namespace mipwright {
namespace {

constexpr int degrees_per_turn = 90;

Json variant_json(const Variant& variant, const Shape& shape) {
    Json json;
    for (std::size_t index = 0; index < variant.faces.size(); ++index) {
        const Face& face = variant.faces[index];
        json["faces"][shape.faces[index].name] = face.cell;
        if (!face.is_plain()) {
            json["face_options"][shape.faces[index].name] = {
                {"rotation", face.turns * degrees_per_turn}, {"flip", face.flip}, {"tint", tint_text(face.tint)}};
        }
    }
    if (variant.weight != 1) {
        json["weight"] = variant.weight;
    }
    return json;
}

Json design_json(const Design& design) {
    Json json{{"shape", design.shape->name}};
    json.update(variant_json(design.variants.front(), *design.shape));
    for (std::size_t index = 1; index < design.variants.size(); ++index) {
        json["other_variants"].push_back(variant_json(design.variants[index], *design.shape));
    }
    for (const auto& [name, value] : design.properties) {
        json["properties"][name] = std::visit([](const auto& held) { return Json(held); }, value);
    }
    return json;
}

void read_face_options(const JsonField& json, Face& face) {
    if (const std::optional<JsonField> rotation = json.find("rotation")) {
        const int degrees = rotation->integer(0, 3 * degrees_per_turn);
        if (degrees % degrees_per_turn != 0) {
            throw rotation->error("must be 0, 90, 180 or 270");
        }
        face.turns = degrees / degrees_per_turn;
    }
    face.flip = json.is_set("flip");
    face.tint = json.find("tint") ? read_tint(json.at("tint")) : no_tint;
}

// Without a project, the cells need not exist.
Variant read_variant(const JsonField& json, const Shape& shape, const Project* project) {
    Variant variant{.weight = json.find("weight") ? json.at("weight").integer(1, greatest_weight) : 1};
    const JsonField cells = json.at("faces");
    const std::optional<JsonField> options = json.find("face_options");
    for (const ShapeFace& shape_face : shape.faces) {
        const JsonField cell = cells.at(shape_face.name);
        Face& face = variant.faces.emplace_back(Face{CellId{cell.integer(0, std::numeric_limits<int>::max())}});
        if (project != nullptr && project->find_cell(face.cell) == nullptr) {
            throw cell.error("names a cell that is not in the project");
        }
        if (const std::optional<JsonField> own = options ? options->find(shape_face.name) : std::nullopt) {
            read_face_options(*own, face);
        }
    }
    return variant;
}

Design read_design(const JsonField& json, const Project* project) {
    Design design{find_shape(json.at("shape").text())};
    if (design.shape == nullptr) {
        std::vector<std::string> names(all_shapes().size());
        std::ranges::transform(all_shapes(), names.begin(), &Shape::name);
        throw json.at("shape").error(fmt::format("must be one of {}", fmt::join(names, ", ")));
    }
    design.variants.push_back(read_variant(json, *design.shape, project));
    for (const JsonField& other : json.items_at("other_variants")) {
        design.variants.push_back(read_variant(other, *design.shape, project));
    }
    if (const std::optional<JsonField> properties = json.find("properties")) {
        for (const std::string& name : properties->keys()) {
            design.properties[name] = properties->at(name).single_value();
        }
    }
    return design;
}

}  // namespace

Json block_json(const Block& block) {
    Json json{{"id", block.id}, {"name", block.name}};
    json.update(design_json(*block.design));
    if (block.alpha_mode) {
        json["alpha_mode"] = name_in(alpha_mode_names, *block.alpha_mode);
    }
    if (block.origin) {
        Json& origin = json["origin"] = {{"source", block.origin->source}, {"key", block.origin->key}};
        if (block.origin->design != block.design) {
            origin.update(design_json(*block.origin->design));
        }
    }
    return json;
}

Block read_block(const JsonField& json, const Project& project) {
    Block block{json.at("id").integer(0, max_block_id), json.at("name").text(), read_design(json, &project)};
    if (const std::optional<JsonField> mode = json.find("alpha_mode")) {
        block.alpha_mode = static_cast<AlphaMode>(mode->choice(alpha_mode_names));
    }
    if (const std::optional<JsonField> origin = json.find("origin")) {
        block.origin = {read_source_index(origin->at("source"), project), composed(origin->at("key").text()),
                        origin->find("shape") ? Shared(read_design(*origin, nullptr)) : block.design};
    }
    return block;
}

}  // namespace mipwright
