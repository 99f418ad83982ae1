#pragma once

#include "project/edits.h"

#include <optional>

namespace mipwright {

// What the Mips and Distance workspaces look at.
struct Subject {
    enum class Kind { Nothing, Texture, Page, Block };

    Kind kind = Kind::Nothing;
    Path texture;

    bool operator==(const Subject&) const = default;
};

// Stays outside the history.
struct Selection {
    std::optional<BlockId> block;
    int face = 0;
    std::optional<glm::ivec3> instance;  // Where the block was clicked in the grid.
    Subject subject;
    int layer = 0;                // Of a texture that has several.
    bool wants_measures = false;  // They take time, so they are made only while something shows them.
    bool wants_scores = false;
    bool holds_bias = false;  // While tuning.

    // Makes the block the subject too.
    void select_block(BlockId id, std::optional<int> new_face = {}, std::optional<glm::ivec3> position = {});

    // Moves to what an edit of `before` makes.
    void follow(const Edit& edit, const Project& before);

    // Stays with the block when an undo or a redo changes its ID.
    void follow_renumbering(const Project& before, const Project& after);

    // Moves on from whatever is no longer in the project.
    void keep_valid(const Project& project);
};

}  // namespace mipwright
