#include "merge_matching.h"

#include "project/made_cells.h"

#include <fmt/format.h>

namespace mipwright {
namespace {

// What tells an entry from the others. Empty: nothing.
template <typename Entry>
using Trait = std::function<std::string(const Entry&, const Project&)>;

// Pairs them one to one, by the surest trait first.
template <typename Entry>
std::map<const Entry*, const Entry*> twins_by(const std::vector<Trait<Entry>>& traits, const Project& side,
                                              const std::vector<Entry>& entries, const Project& other,
                                              const std::vector<Entry>& others) {
    std::map<const Entry*, const Entry*> twins;
    std::set<const Entry*> taken;
    for (const Trait<Entry>& trait : traits) {
        std::map<std::string, const Entry*> waiting;
        for (const Entry& entry : others) {
            if (!taken.contains(&entry)) {
                waiting.emplace(trait(entry, other), &entry);
            }
        }
        waiting.erase("");
        for (const Entry& entry : entries) {
            if (const auto twin = twins.contains(&entry) ? waiting.end() : waiting.find(trait(entry, side));
                twin != waiting.end()) {
                taken.insert(twins[&entry] = twin->second);
                waiting.erase(twin);
            }
        }
    }
    return twins;
}

std::string cells_of(const Block& block, const Project& project) {
    std::string uids = block.shape().name;
    for (const Face& face : block.appearance->look().faces) {
        uids += '\n' + project.find_cell(face.cell)->uid;
    }
    return uids;
}

}  // namespace

void share_uids(Project& side, const Project& other) {
    const std::vector<Trait<Source>> source_traits{[](const Source& source, const Project&) { return source.uid; },
                                                   [](const Source& source, const Project&) {
                                                       return fmt::format("{} {}", static_cast<int>(source.kind),
                                                                          source.path.generic_string());
                                                   }};
    for (const auto& [source, twin] : twins_by(source_traits, side, side.sources, other, other.sources)) {
        side.sources[source - side.sources.data()].uid = twin->uid;
    }
    const std::vector<Trait<Cell>> cell_traits{
        [](const Cell& cell, const Project&) { return cell.uid; },
        [](const Cell& cell, const Project& project) {
            return cell.lost ? ""
                             : fmt::format("{}\n{}\n{}", project.sources[cell.source].uid, cell.source_key(),
                                           cell.original_art().file.generic_string());
        }};
    std::vector<Cell>& cells = side.cells.own();
    std::map<std::string, std::string> new_uids;
    for (const auto& [cell, twin] : twins_by(cell_traits, side, cells, other, *other.cells)) {
        if (cell->uid != twin->uid) {
            new_uids[cell->uid] = twin->uid;
            cells[cell - cells.data()].uid = twin->uid;
        }
    }
    replace_ingredients(cells, new_uids);
}

std::map<BlockId, BlockId> twin_blocks(const Project& side, const Project& other, Kinship kinship) {
    const auto origin = [](const Block& block, const Project& project) {
        return block.origin ? project.sources[block.origin->source].uid + '\n' + block.origin->key : "";
    };
    const auto id = [](const Block& block, const Project&) { return std::to_string(block.id); };
    const auto first_id = [](const Block& block, const Project&) {
        return std::to_string(block.first_id.value_or(block.id));
    };
    const auto name = [](const Block& block, const Project&) { return block.name; };
    const auto both = [](const Trait<Block>& first, const Trait<Block>& second) {
        return [=](const Block& block, const Project& project) {
            return first(block, project) + '\n' + second(block, project);
        };
    };
    std::vector<Trait<Block>> traits{both(both(id, name), origin), origin, both(id, name)};
    if (kinship == Kinship::Descendant) {
        traits.insert(traits.end(), {both(id, cells_of), name, first_id, id});
    } else {
        traits.emplace_back(name);
    }
    std::map<BlockId, BlockId> ids;
    for (const auto& [block, twin] : twins_by(traits, side, *side.blocks, other, *other.blocks)) {
        // A name that was freed by deleting its block may have gone to a new one.
        const bool was_deleted = kinship == Kinship::Descendant && block->id != twin->id && twin->origin &&
                                 side.retired_ids.contains(twin->id) && origin(*block, side).empty();
        if (!was_deleted) {
            ids[block->id] = twin->id;
        }
    }
    return ids;
}

}  // namespace mipwright
