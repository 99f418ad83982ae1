#pragma once

#include "atlas_workspace/atlas_state.h"

namespace mipwright {

// The layout's settings, what bleeds, and each remedy with its cost.
void draw_layout_tab(Frame& frame);
// Where the cells come from.
void draw_sources_tab(Frame& frame, AtlasState& state);

}  // namespace mipwright
