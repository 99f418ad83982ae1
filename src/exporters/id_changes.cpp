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
    for (int face = 0; face < std::ssize(block.shape().faces); ++face) {
        const std::string& name = block.shape().faces[face].name;
        if (!old.at("faces").contains(name) || cells.at(old["faces"][name].get<std::size_t>()).at("name") !=
                                                   project.find_cell(block.face(face).cell)->name) {
            return false;
        }
    }
    return true;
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
    try {
        const nlohmann::json table = table_in(blocks_json);
        for (const nlohmann::json& old : table.at("blocks")) {
            const BlockLabel label{old.at("id"), old.at("name")};
            const auto& [id, name] = label;
            const Block* holder = project.find_block(id);
            const bool was_ordered = project.former_blocks.contains(label);
            if (holder != nullptr && holder->name == name) {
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
    return {in_one_message(ordered, file), in_one_message(unasked, file, "give the old IDs back with `atlas ids`")};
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
