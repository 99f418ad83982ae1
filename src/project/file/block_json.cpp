#include <fmt/format.h>

#include <algorithm>

#include "entry_json.h"
#include "platform/unicode.h"

namespace mipwright {
namespace {

constexpr int degrees_per_turn = 90;

Json variant_json(const Variant& variant, const Shape& shape, const Project& project) {
    Json json;
    for (std::size_t index = 0; index < variant.faces.size(); ++index) {
        const Face& face = variant.faces[index];
        // Only an origin can name a cell that has been dropped.
        const Cell* cell = project.find_cell(face.cell);
        json["faces"][shape.faces[index].name] = cell != nullptr ? Json(cell->uid) : Json();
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

Json appearance_json(const Appearance& appearance, const Project& project) {
    Json json{{"shape", appearance.shape->name}};
    json.update(variant_json(appearance.variants.front(), *appearance.shape, project));
    for (std::size_t index = 1; index < appearance.variants.size(); ++index) {
        json["other_variants"].push_back(variant_json(appearance.variants[index], *appearance.shape, project));
    }
    for (const auto& [name, value] : appearance.properties) {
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

using CellReader = std::function<CellId(const JsonField&)>;

Variant read_variant(const JsonField& json, const Shape& shape, const CellReader& cell_at) {
    Variant variant{.weight = json.find("weight") ? json.at("weight").integer(1, greatest_weight) : 1};
    const JsonField cells = json.at("faces");
    const std::optional<JsonField> options = json.find("face_options");
    for (const ShapeFace& shape_face : shape.faces) {
        Face& face = variant.faces.emplace_back(Face{cell_at(cells.at(shape_face.name))});
        if (const std::optional<JsonField> own = options ? options->find(shape_face.name) : std::nullopt) {
            read_face_options(*own, face);
        }
    }
    return variant;
}

Appearance read_appearance(const JsonField& json, const CellReader& cell_at) {
    Appearance appearance{find_shape(json.at("shape").text())};
    if (appearance.shape == nullptr) {
        std::vector<std::string> names(all_shapes().size());
        std::ranges::transform(all_shapes(), names.begin(), &Shape::name);
        throw json.at("shape").error(fmt::format("must be one of {}", fmt::join(names, ", ")));
    }
    appearance.variants.push_back(read_variant(json, *appearance.shape, cell_at));
    for (const JsonField& other : json.items_at("other_variants")) {
        appearance.variants.push_back(read_variant(other, *appearance.shape, cell_at));
    }
    if (const std::optional<JsonField> properties = json.find("properties")) {
        for (const std::string& name : properties->keys()) {
            appearance.properties[name] = properties->at(name).single_value();
        }
    }
    return appearance;
}

}  // namespace

Json block_json(const Block& block, const Project& project) {
    Json json{{"id", block.id}, {"name", block.name}};
    json.update(appearance_json(*block.appearance, project));
    if (block.alpha_mode) {
        json["alpha_mode"] = name_in(alpha_mode_names, *block.alpha_mode);
    }
    if (block.first_id) {
        json["first_id"] = *block.first_id;
    }
    if (block.origin) {
        // In full even where it is the same, so that a sync can tell what was edited in the file.
        json["origin"] = {{"source", project.sources.at(block.origin->source).uid}, {"key", block.origin->key}};
        json["origin"].update(appearance_json(*block.origin->appearance, project));
    }
    return json;
}

Block read_block(const JsonField& json, References& references) {
    Block block{json.at("id").integer(0, max_block_id), json.at("name").text()};
    block.appearance = read_appearance(json, [&](const JsonField& cell) { return references.cell(cell, block.name); });
    if (const std::optional<JsonField> mode = json.find("alpha_mode")) {
        block.alpha_mode = static_cast<AlphaMode>(mode->choice(alpha_mode_names));
    }
    if (const std::optional<JsonField> first = json.find("first_id")) {
        block.first_id = first->integer(0, max_block_id);
    }
    const std::optional<JsonField> origin = json.find("origin");
    if (const std::optional<int> source = origin ? references.source(origin->at("source")) : std::nullopt) {
        const auto cell_at = [&](const JsonField& cell) { return references.known_cell(cell).value_or(CellId{-1}); };
        const Appearance said = origin->find("shape") ? read_appearance(*origin, cell_at) : *block.appearance;
        block.origin = {*source, composed(origin->at("key").text()),
                        said == *block.appearance ? block.appearance : said};
    }
    return block;
}

}  // namespace mipwright
