#include <fmt/format.h>

#include <algorithm>

#include "entry_json.h"
#include "platform/unicode.h"

namespace mipwright {
namespace {

// Stands for a block's states, which are too many to store twice.
std::string mark_of_states(const Appearance& appearance, const std::function<const Cell*(CellId)>& find_cell) {
    std::string text;
    const auto add_cell = [&](CellId cell) { text += find_cell(cell)->uid; };
    for (const BlockState& state : appearance.states) {
        fmt::format_to(std::back_inserter(text), "{}{}", state.number, fmt::join(state.values, ","));
        for (const Variant& variant : state.variants) {
            text += variant.shape->recipe + std::to_string(variant.weight);
            for (const Face& face : variant.faces) {
                add_cell(face.cell);
                text += face.is_plain()
                            ? ""
                            : fmt::format("{}{}{}{}", face.turns, face.flip, tint_text(face.tint), face.shaded);
            }
        }
    }
    std::ranges::for_each(appearance.joined_tiles, add_cell);
    for (const auto& [name, value] : appearance.properties) {
        text += name + property_text(value);
    }
    text += appearance.joins ? fmt::format("{}{}", appearance.joins->group, appearance.joins->solid) : "";
    return content_mark(text);
}

}  // namespace

Json block_json(const Block& block, const Project& project) {
    Json json{{"id", block.id}, {"name", block.name}};
    Json appearance = appearance_json(*block.appearance, project);
    for (const auto& item : appearance.items()) {
        json[item.key()] = std::move(item.value());
    }
    if (block.alpha_mode) {
        json["alpha_mode"] = name_in(alpha_mode_names, *block.alpha_mode);
    }
    if (block.first_id) {
        json["first_id"] = *block.first_id;
    }
    if (block.origin) {
        // Even where it is the same, so that a sync can tell what was edited in the file.
        json["origin"] = {{"source", project.sources.at(block.origin->source).uid}, {"key", block.origin->key}};
        if (block.origin->appearance->states.empty()) {
            json["origin"]["mark"] = "unknown";
        } else if (block.appearance->states.size() > 1 && block.origin->appearance == block.appearance) {
            json["origin"]["mark"] =
                mark_of_states(*block.appearance, [&](CellId id) { return project.find_cell(id); });
        } else {
            json["origin"].update(appearance_json(*block.origin->appearance, project));
        }
    }
    return json;
}

Block read_block(const JsonField& json, References& references) {
    Block block{json.at("id").integer(0, max_block_id), json.at("name").text()};
    block.appearance =
        read_appearance(json, references, [&](const JsonField& cell) { return references.cell(cell, block.name); });
    if (const std::optional<JsonField> mode = json.find("alpha_mode")) {
        block.alpha_mode = static_cast<AlphaMode>(mode->choice(alpha_mode_names));
    }
    if (const std::optional<JsonField> first = json.find("first_id")) {
        block.first_id = first->integer(0, max_block_id);
    }
    const std::optional<JsonField> origin = json.find("origin");
    if (const std::optional<int> source = origin ? references.source(origin->at("source")) : std::nullopt) {
        const auto cell_at = [&](const JsonField& cell) { return references.known_cell(cell).value_or(CellId{-1}); };
        block.origin = {*source, composed(origin->at("key").text()), block.appearance};
        const auto find_cell = [&](CellId id) { return &references.cells().at(static_cast<std::size_t>(id)); };
        if (origin->find("faces")) {
            const Shared<Appearance> said = read_appearance(*origin, references, cell_at);
            block.origin->appearance = said == block.appearance ? block.appearance : said;
        } else if (origin->find("mark") && origin->text_at("mark") != mark_of_states(*block.appearance, find_cell)) {
            block.origin->appearance = {};
        }
    }
    return block;
}

}  // namespace mipwright
