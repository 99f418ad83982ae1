#pragma once

#include "atlas_state.h"

namespace mipwright {

class BlockList {
public:
    void draw(Frame& frame, AtlasState& state);
    void show_all() { search_.clear(); }
    void focus_search() { focus_search_ = true; }

private:
    void filter(const Project& project);
    [[nodiscard]] std::optional<std::ptrdiff_t> selected_row(const Frame& frame) const;
    void scroll_to_new_selection(const Frame& frame);

    std::string search_;
    bool focus_search_ = false;
    std::optional<BlockId> known_selection_;

    // Indices of the blocks that match, kept until the blocks or the search change.
    std::vector<int> matches_;
    Shared<std::vector<Block>> filtered_blocks_;
    std::string filtered_search_;
};

}  // namespace mipwright
