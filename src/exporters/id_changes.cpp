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
bool has_the_same_faces(const nlohmann::json& old, const nlohmann::json& cells, const Block& block,
                        const Project& project) {
    return std::ranges::all_of(block.shape().patches, [&](const ShapePatch& patch) {
        return old.at("faces").contains(patch.name) &&
               cells.at(old["faces"][patch.name].get<std::size_t>()).at("name") ==
                   project.find_cell(block.appearance->look().faces[patch.face].cell)->name;
    });
}

// No edit moves a state to another number, so the project must have been made anew.
void note_moved_state(const nlohmann::json& old, const Block& block, std::vector<std::string>& changes) {
    const Appearance& now = *block.appearance;
    const auto has_values = [&](const BlockState& state, const nlohmann::json& values) {
        std::size_t same = 0;
        for (std::size_t name = 0; name < state.values.size(); ++name) {
            same += values.value(now.state_names[name], "") == state.values[name] ? 1 : 0;
        }
        return same == state.values.size() && same >= values.size();
    };
    for (std::size_t index = 0; old.contains("states") && index < old["states"].size(); ++index) {
        const nlohmann::json& was = old["states"][index];
        const StateNumber number = was.at("state");
        const bool has_gone = now.former_states.contains(number);
        const auto is = has_gone || has_values(now.state(number), was.at("values"))
                            ? now.states.end()
                            : std::ranges::find_if(now.states, [&](const BlockState& state) {
                                  return has_values(state, was["values"]);
                              });
        if (is != now.states.end()) {
            changes.push_back(
                fmt::format("the state {} of \"{}\" from {} to {}", now.key_of(*is), block.name, number, is->number));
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
            const BlockLabel label{old.at("id"), old.at("name")};
            const auto& [id, name] = label;
            const Block* holder = project.find_block(id);
            const bool was_ordered = project.former_blocks.contains(label);
            if (holder != nullptr && holder->name == name) {
                note_moved_state(old, *holder, moved_states);
                continue;
            }
            if (ids.contains(name)) {
                (was_ordered ? ordered : unasked).push_back(fmt::format("\"{}\" from {} to {}", name, id, ids[name]));
            } else if (holder != nullptr && !was_ordered &&
                       !has_the_same_faces(old, table.at("cells"), *holder, project)) {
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
