#pragma once

#include "atlas_workspace/atlas_state.h"
#include "atlas_workspace/block_list.h"

namespace mipwright {

// Every ID, ten to a row: used, retired or free.
class IdMap {
public:
    void draw_toolbar(Frame& frame, AtlasState& state, const BlockList& list);
    void draw(Frame& frame, AtlasState& state);

private:
    // Ten IDs, or a stretch of free ones folded into a line.
    struct Row {
        BlockId first = 0;
        int folded = 0;
    };
    void find_rows(const Project& project);

    std::vector<Row> rows_;
    Shared<std::vector<Block>> blocks_;
    std::map<std::string, IdRange> group_ids_;
    std::optional<BlockId> known_selection_;
    int first_new_id_ = 1;
};

}  // namespace mipwright
