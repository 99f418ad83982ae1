#pragma once

#include "project/edits.h"
#include "sampling/surface.h"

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
    std::set<BlockId> also;  // The rest of a selection of several.
    std::set<CellId> cells;  // While there are any, they are what is selected, and the block only shows.
    int source = 0;
    StateNumber state = 0;
    int face = 0;
    int variant = 0;
    std::optional<glm::ivec3> instance;  // Where the block was clicked in the grid.
    Subject subject;
    int layer = 0;             // Of a texture that has several, or the page of the atlas.
    Path compared;             // Another texture's file, or empty.
    bool is_on_model = false;  // The lab shows it there.

    bool shows_all_settings = false;

    bool wants_measures = false;  // They take time, so they are made only while something shows them.
    bool wants_scores = false;
    bool wants_bleeding = false;
    bool wants_ranking = false;
    bool wants_texture_ranking = false;
    bool wants_library = false;
    std::vector<std::size_t> shown_items;  // Of the library. They are looked at first.
    int thumbnail_pixels = 96;
    bool holds_bias = false;  // While tuning.
    Gpu gpu;                  // What the lab scores and tunes on.

    // Of the selected block, which there must be.
    [[nodiscard]] const BlockState& state_in(const Project& project) const;
    [[nodiscard]] const Variant& look_in(const Project& project) const;
    [[nodiscard]] const Face& face_in(const Project& project) const;
    // The selected cells, or else that of the selected face, if there is one.
    [[nodiscard]] std::set<CellId> cells_in(const Project& project) const;
    // The first of those. May be null.
    [[nodiscard]] const Cell* cell_in(const Project& project) const;
    // The instance that was clicked, or else the selected block's only one. May be null.
    [[nodiscard]] const Instance* instance_in(const Project& project) const;

    // Makes the block the subject too.
    void select_block(BlockId id, std::optional<int> new_face = {}, std::optional<glm::ivec3> position = {});

    // Adds the block to the selection, or takes it out if it is not the last.
    void toggle_block(BlockId id);
    [[nodiscard]] bool has(BlockId id) const { return block == id || also.contains(id); }
    // In order of ID.
    [[nodiscard]] std::vector<BlockId> blocks() const;
    // Moves to what an edit makes.
    void follow(const Edit& edit, const Project& before, const Project& after);

    // Stays with the block when an undo or a redo changes its ID.
    void follow_renumbering(const Project& before, const Project& after);

    // Moves on from whatever is no longer in the project.
    void keep_valid(const Project& project);
};

}  // namespace mipwright
