#include "base/json_text.h"
#include "base/some_of.h"
#include "base/text.h"
#include "exporters/exporters.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace mipwright {
namespace {

// Null for a text that is no table.
nlohmann::json table_in(std::string_view text) {
    require_json_within_limits(text);
    nlohmann::json table = nlohmann::json::parse(text, nullptr, false);
    return table.contains("format") && table["format"] == "mipwright-blocks" ? table : nlohmann::json();
}

// Then it was only renamed, as may be done in a text editor too.
bool has_the_same_look(const nlohmann::json& old, const nlohmann::json& cells, const Variant& look,
                       const Project& project) {
    return old.at("shape") == look.shape->name &&
           std::ranges::all_of(look.shape->patches, [&](const ShapePatch& patch) {
               return old.at("faces").contains(patch.name) &&
                      cells.at(integer_of<std::size_t>(old["faces"][patch.name])).at("name") ==
                          project.find_cell(look.faces[patch.face].cell)->name;
           });
}

// No edit moves a state to another number, so the project must have been made anew.
void note_moved_state(const nlohmann::json& old, const nlohmann::json& cells, const Block& block,
                      const Project& project, std::vector<std::string>& changes) {
    const Appearance& now = *block.appearance;
    if (!old.contains("states")) {
        return;
    }
    std::map<std::vector<std::string>, const BlockState*> by_values;
    for (const BlockState& state : now.states) {
        by_values[state.values] = &state;
    }
    for (const nlohmann::json& was : old["states"]) {
        const StateNumber number = integer_of(was.at("state"));
        std::vector<std::string> values;
        for (const std::string& name : now.state_names) {
            values.push_back(was.at("values").value(name, ""));
        }
        const auto is = was["values"].size() > values.size() || now.former_states.contains(number)
                            ? by_values.end()
                            : by_values.find(values);
        // Values that were renumbered by hand, from 1 to 0 say, leave every look where it was.
        if (is != by_values.end() && is->second->number != number &&
            !has_the_same_look(was, cells, now.state(number).variants.front(), project)) {
            changes.push_back(fmt::format("the state {} of \"{}\" from {} to {}", now.key_of(*is->second), block.name,
                                          number, is->second->number));
            return;
        }
    }
}

Diagnostics in_one_message(const std::vector<std::string>& changes, const Path& file, const std::string& remedy = {}) {
    if (changes.empty()) {
        return {};
    }
    return {warning(file,
                    fmt::format("this export changes {} that saved worlds may hold: {}", counted(changes.size(), "ID"),
                                some_of(changes)),
                    remedy)};
}

}  // namespace

IdChanges IdChanges::between(std::string_view blocks_json, const Project& project, const Path& file) {
    std::map<std::string, BlockId> ids;
    for (const Block& block : *project.blocks) {
        ids[block.name] = block.id;
    }
    std::vector<std::string> ordered;
    std::vector<std::string> unasked;
    std::vector<std::string> moved_states;
    try {
        const nlohmann::json table = table_in(blocks_json);
        for (const nlohmann::json& old : table.at("blocks")) {
            const BlockLabel label{integer_of(old.at("id")), old.at("name")};
            const auto& [id, name] = label;
            const Block* holder = project.find_block(id);
            const bool was_ordered = project.former_blocks.contains(label);
            if (holder != nullptr && holder->name == name) {
                note_moved_state(old, table.at("cells"), *holder, project, moved_states);
                continue;
            }
            if (ids.contains(name)) {
                (was_ordered ? ordered : unasked).push_back(fmt::format("\"{}\" from {} to {}", name, id, ids[name]));
            } else if (holder != nullptr && !was_ordered &&
                       !has_the_same_look(old, table.at("cells"), holder->appearance->look(), project)) {
                unasked.push_back(fmt::format(R"({} was "{}" and becomes "{}")", id, name, holder->name));
            }
        }
    } catch (const nlohmann::json::exception&) {
        return {};
    }
    IdChanges changes{in_one_message(ordered, file),
                      in_one_message(unasked, file, "give the old IDs back with `atlas ids`")};
    append(changes.unasked,
           in_one_message(moved_states, file, "sync the project that made the table, instead of a new one"));
    return changes;
}

std::optional<std::vector<std::string>> pages_named_in(std::string_view blocks_json) {
    std::vector<std::string> names;
    try {
        const nlohmann::json table = table_in(blocks_json);
        for (const nlohmann::json& page : table.at("pages")) {
            nlohmann::json planes = page.value("maps", nlohmann::json::object());
            planes["colour"] = page;
            for (const nlohmann::json& plane : planes) {
                names.insert(names.end(), {plane.at("image"), plane.at("texture")});
            }
        }
    } catch (const nlohmann::json::exception&) {
        return std::nullopt;
    }
    return names;
}

}  // namespace mipwright
