#pragma once

#include "atlas_workspace/atlas_state.h"

namespace mipwright {

// The boxes of the selected state's shape: their sizes, and the part of a cell that each side shows.
class BoxInspector {
public:
    void draw(Frame& frame, AtlasState& state);

private:
    void draw_box_choice(Frame& frame, AtlasState& state, const std::vector<SetBox>& boxes);
    void draw_side(Frame& frame, SetBox edit, const ShapePart& part);

    int box_ = 0;
    Direction side_ = Direction::North;
};

}  // namespace mipwright
