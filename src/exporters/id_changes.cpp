#include "base/some_of.h"
#include "base/text.h"
#include "exporters/exporters.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace mipwright {

// A block that is only renamed keeps its ID, and changes nothing.
Warnings id_changes(std::string_view blocks_json, const BlockTable& table, const Path& file) {
    std::map<std::string, BlockId> ids;
    for (const TableBlock& block : table.blocks) {
        ids[block.name] = block.id;
    }
    std::vector<std::string> changes;
    try {
        const nlohmann::json old = nlohmann::json::parse(blocks_json);
        for (const nlohmann::json& block : old.at("blocks")) {
            const auto now = ids.find(block.at("name").get<std::string>());
            if (const auto id = block.at("id").get<BlockId>(); now != ids.end() && now->second != id) {
                changes.push_back(fmt::format("\"{}\" from {} to {}", now->first, id, now->second));
            }
        }
    } catch (const nlohmann::json::exception&) {
        return {};
    }
    if (changes.empty()) {
        return {};
    }
    return {message(file, fmt::format("this export changes {} that saved worlds may hold: {}",
                                      counted(changes.size(), "ID"), some_of(changes)))};
}

}  // namespace mipwright
