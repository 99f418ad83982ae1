#pragma once

#include "atlas_workspace/atlas_state.h"
#include "atlas_workspace/block_filter.h"

namespace mipwright {

class BlockList {
public:
    void draw(Frame& frame, AtlasState& state);
    void show_all();
    void focus_search() { focus_search_ = true; }
    // Those that the search and the filter let through.
    void select_all(Frame& frame);
    // The selected blocks among those.
    [[nodiscard]] std::vector<BlockId> shown_selection(Frame& frame);
    // By group, and then by ID or by name.
    [[nodiscard]] std::vector<BlockId> in_shown_order(const Frame& frame, std::vector<BlockId> blocks) const;

private:
    void draw_header(Frame& frame, AtlasState& state);
    void draw_heading(Frame& frame, AtlasState& state, const FilteredRows::Heading& heading);
    void draw_rows(Frame& frame, AtlasState& state);
    void draw_block_row(Frame& frame, AtlasState& state, int row);
    [[nodiscard]] BlockId id_in(const Frame& frame, int row) const;
    [[nodiscard]] std::optional<int> row_of(const Frame& frame, std::optional<BlockId> block) const;
    // With Shift, all from the anchor to there.
    void move_to(Frame& frame, int row);
    void use_keys(Frame& frame, bool is_searching);
    void scroll_to_new_selection(const Frame& frame);

    ListChoices choices_;
    FilteredRows found_;
    bool focus_search_ = false;
    std::optional<BlockId> known_selection_;
    std::optional<BlockId> anchor_;
};

}  // namespace mipwright
