#pragma once

#include "atlas_workspace/animation_strip.h"

namespace mipwright {

// The cell on the selected face: its file, its layers and its frames.
class CellInspector {
public:
    void draw(Frame& frame, AtlasState& state);

private:
    AnimationStrip animation_;
};

}  // namespace mipwright
