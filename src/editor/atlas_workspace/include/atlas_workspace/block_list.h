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

private:
    void draw_header(Frame& frame, AtlasState& state);
    void draw_block_row(Frame& frame, AtlasState& state, int row);
    [[nodiscard]] BlockId id_in(const Frame& frame, int row) const;
    [[nodiscard]] std::optional<int> row_of(const Frame& frame, std::optional<BlockId> block) const;
    // With Shift, all from the anchor to there.
    void move_to(Frame& frame, int row);
    void use_keys(Frame& frame, bool is_searching);
    void scroll_to_new_selection(const Frame& frame);

    std::string search_;
    BlockFilter filter_ = BlockFilter::All;
    FilteredRows found_;
    bool focus_search_ = false;
    std::optional<BlockId> known_selection_;
    std::optional<BlockId> anchor_;
};

}  // namespace mipwright
