#pragma once

#include "blocks/shape_kinds.h"
#include "project/project.h"

// Edits of a block's shape and its states. A state that stays keeps its number.
namespace mipwright {

struct SetBlockShape {
    static constexpr std::string_view label = "Change shape";
    std::vector<BlockId> blocks;
    const ShapeKind* kind = nullptr;
};

// Changes a box in every state of the block that has its model.
struct SetBox {
    static constexpr std::string_view label = "Change box";
    BlockId block = 0;
    Shared<Model> model;
    std::size_t index = 0;        // One past the last adds a box.
    std::optional<ModelBox> box;  // Empty: it goes.
};

struct SetStateName {
    static constexpr std::string_view label = "Change states";
    std::vector<BlockId> blocks;
    std::string old_name;  // Empty: it is new.
    std::string text;      // "lit = false, true", or "lit" for the same. Empty: it goes.
};

struct FaceFourWays {
    static constexpr std::string_view label = "Face four ways";
    std::vector<BlockId> blocks;
};

// They become the states of the one whose name comes first, in the grid too. The others are deleted.
struct CombineBlocks {
    static constexpr std::string_view label = "Combine into states";
    std::vector<BlockId> blocks;
};

struct SetJoins {
    static constexpr std::string_view label = "Change joining";
    std::vector<BlockId> blocks;
    std::optional<Joins> joins;
};

// Makes a set of joined tiles from each block's own cell, by taking its border off.
struct MakeJoinedTiles {
    static constexpr std::string_view label = "Change joined tiles";
    std::vector<BlockId> blocks;
    std::size_t count = 0;  // 16, 47, or 0 for none.
};

// The cells of 16 or 47 blocks become the joined tiles of the one whose name comes first. The others are deleted.
struct CombineAsJoinedTiles {
    static constexpr std::string_view label = "Combine into joined tiles";
    std::vector<BlockId> blocks;
};

// These throw InputError for an edit that is refused.
void apply_edit(Project& project, const SetBlockShape& edit);
void apply_edit(Project& project, const SetBox& edit);
void apply_edit(Project& project, const SetStateName& edit);
void apply_edit(Project& project, const FaceFourWays& edit);
void apply_edit(Project& project, const CombineBlocks& edit);
void apply_edit(Project& project, const SetJoins& edit);
void apply_edit(Project& project, const MakeJoinedTiles& edit);
void apply_edit(Project& project, const CombineAsJoinedTiles& edit);

// The one of them that a combination keeps.
[[nodiscard]] BlockId first_by_name(const Project& project, const std::vector<BlockId>& blocks);

// Throws InputError past `most_states`, or if their shapes have too many triangles.
void require_room_for_states(const Project& project);

}  // namespace mipwright
