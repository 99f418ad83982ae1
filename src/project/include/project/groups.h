#pragma once

#include "project/block_edits.h"

// A group is a name that blocks share. It may own a range of IDs, which its new blocks take and no others do.
namespace mipwright {

// No ID changes.
struct SetGroup {
    static constexpr std::string_view label = "Change group";
    std::vector<BlockId> blocks;
    std::string name;  // Empty: none.
};

struct DefineGroup {
    static constexpr std::string_view label = "Change group";
    std::string old_name;  // Empty: it is new.
    std::string name;      // Empty: it goes, and its blocks stay.
    std::optional<IdRange> ids;
    std::vector<BlockId> joining;
};

// These throw InputError for an edit that is refused.
void apply_edit(Project& project, const SetGroup& edit);
void apply_edit(Project& project, const DefineGroup& edit);

// Reads "100-199". Empty for an empty text. Throws InputError for anything else.
[[nodiscard]] std::optional<IdRange> parse_id_range(std::string_view text);
[[nodiscard]] std::string to_string(IdRange ids);

// By their names, with "no group" last.
[[nodiscard]] bool is_group_before(std::string_view first, std::string_view second);
// In that order.
[[nodiscard]] std::vector<std::string> group_names(const Project& project);
// Empty if none does.
[[nodiscard]] std::string group_owning(const Project& project, BlockId id);

// One above every ID that is or was in use, and at least 1: 0 is left for air. In a group that owns IDs, only those
// count. Throws InputError if it has none left.
[[nodiscard]] BlockId next_block_id(const Project& project, const std::string& group = {});

// Gives those of `blocks` that lie outside the group's IDs the next ones inside, in that order. Retired IDs are taken
// only if the others are too few.
[[nodiscard]] RenumberBlocks renumbering_into_group(Project project, std::vector<BlockId> blocks,
                                                    const std::string& group);

}  // namespace mipwright
