#include "entry_json.h"
#include "platform/unicode.h"

namespace mipwright {

Json block_json(const Block& block, const Project& project) {
    Json json{{"id", block.id}, {"name", block.name}};
    if (!block.group.empty()) {
        json["group"] = block.group;
    }
    const Json appearance = appearance_json(*block.appearance, project);
    json.update(appearance);
    if (block.alpha_mode) {
        json["alpha_mode"] = name_in(alpha_mode_names, *block.alpha_mode);
    }
    if (block.first_id) {
        json["first_id"] = *block.first_id;
    }
    if (block.origin) {
        // In full even where it is the same, so that a sync can tell what was edited in the file.
        json["origin"] = {{"source", project.sources.at(block.origin->source).uid}, {"key", block.origin->key}};
        json["origin"].update(block.origin->appearance == block.appearance
                                  ? appearance
                                  : appearance_json(*block.origin->appearance, project));
    }
    return json;
}

Block read_block(const JsonField& json, References& references) {
    Block block{json.at("id").integer(0, max_block_id), json.at("name").text()};
    block.group = json.text_at("group");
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
        const auto cell_at = [&](const JsonField& cell) { return references.known_cell(cell).value_or(no_cell); };
        block.origin = {*source, composed(origin->at("key").text()), block.appearance};
        if (origin->find("faces")) {
            const Shared<Appearance> said = read_appearance(*origin, references, cell_at);
            block.origin->appearance = said == block.appearance ? block.appearance : said;
        }
    }
    return block;
}

}  // namespace mipwright
