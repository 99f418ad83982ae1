#pragma once

#include "project/project.h"

namespace mipwright {

// The new block has `cell` on every face.
struct AddBlock {
    static constexpr std::string_view label = "Add block";
    CellId cell{};
    std::optional<BlockId> id;  // Empty: `next_block_id`.
    std::string group;
};

// The copy has the ID `next_block_id`.
struct DuplicateBlock {
    static constexpr std::string_view label = "Duplicate block";
    BlockId block = 0;
};

// Blocks as they were when they were copied.
struct CopiedBlocks {
    std::vector<Block> blocks;
    Shared<std::vector<Cell>> cells;  // What their cells' numbers meant then.
};

// Each gets a new ID.
struct PasteBlocks {
    static constexpr std::string_view label = "Paste blocks";
    CopiedBlocks copied;
};

// Each face takes the cell, the turn and the tint of its like in the first copied block. Shapes and states stay.
struct PasteFaces {
    static constexpr std::string_view label = "Paste faces";
    CopiedBlocks copied;
    std::vector<BlockId> blocks;
};

// Their instances go too, and their IDs are retired.
struct DeleteBlocks {
    static constexpr std::string_view label = "Delete";
    std::vector<BlockId> blocks;
};

struct RenameBlock {
    static constexpr std::string_view label = "Rename block";
    BlockId block = 0;
    std::string name;
};

// All at once, so blocks may trade IDs. The IDs that are left are retired.
struct RenumberBlocks {
    static constexpr std::string_view label = "Change IDs";
    std::map<BlockId, BlockId> new_ids;
};

// What is left empty stays as it is.
struct ChangeFaces {
    static constexpr std::string_view label = "Change face";
    std::vector<BlockId> blocks;
    std::string face;            // The name of a shape's face. Empty: every face.
    std::optional<int> variant;  // Empty: every variant.
    std::optional<CellId> cell;
    std::optional<int> turns;
    std::optional<bool> flip;
    std::optional<Tint> tint;
    std::optional<bool> shaded;
    std::optional<StateNumber> state;  // Empty: every state.
    bool state_alone = false;  // Otherwise those that only stand otherwise change too, where they have that cell.
};

// Faces and overlays of one tint take another.
struct ReplaceTint {
    static constexpr std::string_view label = "Change tint";
    std::vector<BlockId> blocks;
    Tint from = no_tint;
    Tint to = no_tint;
};

struct SetAlphaMode {
    static constexpr std::string_view label = "Change alpha mode";
    std::vector<BlockId> blocks;
    std::optional<AlphaMode> mode;
};

struct SetProperty {
    static constexpr std::string_view label = "Change property";
    std::vector<BlockId> blocks;
    std::string name;
    std::optional<Property> value;  // Empty: the property goes.
};

struct SetVariants {
    static constexpr std::string_view label = "Change variants";
    BlockId block = 0;
    std::vector<Variant> variants;
    StateNumber state = 0;
};

struct SetAnimation {
    static constexpr std::string_view label = "Change animation";
    CellId cell{};
    std::vector<AnimationFrame> frames;
};

// These throw InputError for an edit that is refused.
void apply_edit(Project& project, const AddBlock& edit);
void apply_edit(Project& project, const DuplicateBlock& edit);
void apply_edit(Project& project, const PasteBlocks& edit);
void apply_edit(Project& project, const PasteFaces& edit);
void apply_edit(Project& project, const DeleteBlocks& edit);
void apply_edit(Project& project, const RenameBlock& edit);
void apply_edit(Project& project, const RenumberBlocks& edit);
void apply_edit(Project& project, const ChangeFaces& edit);
void apply_edit(Project& project, const ReplaceTint& edit);
void apply_edit(Project& project, const SetAlphaMode& edit);
void apply_edit(Project& project, const SetProperty& edit);
void apply_edit(Project& project, const SetVariants& edit);
void apply_edit(Project& project, const SetAnimation& edit);

// Calls `change` for each of those blocks. Throws InputError if one is not there.
void change_blocks(Project& project, const std::vector<BlockId>& ids, const std::function<void(Block&)>& change);

// Throws InputError if there is none.
[[nodiscard]] const Block& block_with(const Project& project, BlockId id);

// `wanted`, or else that with the first number after it that is free. It is added to `taken`.
[[nodiscard]] std::string unique_name(const std::string& wanted, std::set<std::string>& taken);

}  // namespace mipwright
