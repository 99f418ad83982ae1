#pragma once

#include "atlas_workspace/atlas_state.h"

namespace mipwright {

// The frames of one cell, and how long each lasts.
class AnimationStrip {
public:
    void draw(Frame& frame, AtlasState& state, const Cell& cell);

private:
    int chosen_ = 0;
};

}  // namespace mipwright
