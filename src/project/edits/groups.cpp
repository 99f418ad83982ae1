#include "project/groups.h"

#include "base/text.h"
#include "blocks/states.h"

#include <fmt/core.h>

#include <algorithm>

namespace mipwright {
namespace {

// The greatest ID in the range that is or was in use, or the one before the range.
BlockId last_spent_in(const Project& project, IdRange ids) {
    const auto block = std::ranges::upper_bound(*project.blocks, ids.last, {}, &Block::id);
    const auto retired = project.retired_ids.upper_bound(ids.last);
    return std::max({ids.first - 1, block != project.blocks->begin() ? std::prev(block)->id : -1,
                     retired != project.retired_ids.begin() ? *std::prev(retired) : -1});
}

}  // namespace

void apply_edit(Project& project, const SetGroup& edit) {
    change_blocks(project, edit.blocks, [name = trimmed(edit.name)](Block& block) { block.group = name; });
}

void apply_edit(Project& project, const DefineGroup& edit) {
    const std::string name = trimmed(edit.name);
    project.group_ids.erase(edit.old_name);
    if (edit.ids && !name.empty()) {
        if (edit.ids->first < 0 || edit.ids->first > edit.ids->last || edit.ids->last > max_block_id) {
            throw InputError(fmt::format("a group's IDs run upwards, within 0 to {}", max_block_id));
        }
        for (const auto& [other, ids] : project.group_ids) {
            if (other != name && ids.first <= edit.ids->last && edit.ids->first <= ids.last) {
                throw InputError({}, fmt::format("the group \"{}\" owns the IDs {}", other, to_string(ids)),
                                 "choose IDs outside those");
            }
        }
        project.group_ids[name] = *edit.ids;
    }
    SetGroup members{edit.joining, name};
    for (const Block& block : *project.blocks) {
        if (!block.group.empty() && block.group == edit.old_name) {
            members.blocks.push_back(block.id);
        }
    }
    apply_edit(project, members);
}

std::optional<IdRange> parse_id_range(std::string_view text) {
    if (trimmed(text).empty()) {
        return std::nullopt;
    }
    const std::size_t dash = text.find('-');
    const std::optional<int> first = parse_integer(trimmed(text.substr(0, dash)));
    const std::optional<int> last = parse_integer(trimmed(text.substr(dash + 1)));
    if (dash == std::string_view::npos || !first || !last) {
        throw InputError({}, fmt::format("\"{}\" is not a range of IDs", text), "write it as 100-199");
    }
    return IdRange{*first, *last};
}

std::string to_string(IdRange ids) {
    return fmt::format("{}-{}", ids.first, ids.last);
}

bool is_group_before(std::string_view first, std::string_view second) {
    return !first.empty() && (second.empty() || is_naturally_before(first, second));
}

std::vector<std::string> group_names(const Project& project) {
    std::set<std::string_view> distinct;
    for (const Block& block : *project.blocks) {
        distinct.insert(block.group);
    }
    for (const auto& group : project.group_ids) {
        distinct.insert(group.first);
    }
    distinct.erase("");
    std::vector<std::string> names(distinct.begin(), distinct.end());
    std::ranges::stable_sort(names, is_group_before);
    return names;
}

std::string group_owning(const Project& project, BlockId id) {
    const auto owner =
        std::ranges::find_if(project.group_ids, [&](const auto& group) { return group.second.contains(id); });
    return owner != project.group_ids.end() ? owner->first : "";
}

BlockId next_block_id(const Project& project, const std::string& group) {
    const auto own = project.group_ids.find(group);
    const bool has_own = own != project.group_ids.end();
    const IdRange ids = has_own ? IdRange{std::max(own->second.first, 1), own->second.last} : IdRange{1, max_block_id};
    for (const BlockId start : {last_spent_in(project, ids) + 1, ids.first}) {
        for (BlockId id = start; id <= ids.last; ++id) {
            if (const std::string owner = has_own ? "" : group_owning(project, id); !owner.empty()) {
                id = project.group_ids.at(owner).last;
            } else if (project.find_block(id) == nullptr && !project.retired_ids.contains(id)) {
                return id;
            }
        }
    }
    throw InputError({},
                     has_own ? fmt::format("the group \"{}\" has no free ID in {}", group, to_string(own->second))
                             : "every ID is used, retired or owned by a group",
                     "change the group's IDs");
}

RenumberBlocks renumbering_into_group(Project project, std::vector<BlockId> blocks, const std::string& group) {
    const IdRange ids = project.group_ids.at(group);
    std::erase_if(blocks, [&](BlockId id) { return ids.contains(id); });
    const auto is_inside = [&](BlockId id) { return ids.contains(id); };
    const auto spent = std::ranges::count_if(*project.blocks, is_inside, &Block::id) +
                       std::ranges::count_if(project.retired_ids, is_inside);
    if (spent + std::ssize(blocks) > ids.last - std::max(ids.first, 1) + 1) {
        std::erase_if(project.retired_ids, is_inside);
    }
    RenumberBlocks edit;
    for (const BlockId id : blocks) {
        project.retired_ids.insert(edit.new_ids[id] = next_block_id(project, group));
    }
    return edit;
}

}  // namespace mipwright
