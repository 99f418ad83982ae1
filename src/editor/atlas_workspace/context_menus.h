#pragma once

#include "atlas_workspace/atlas_state.h"
#include "atlas_workspace/block_list.h"

namespace mipwright {

// Opens the right-click menu that a panel has asked for, and draws the one that is open.
void draw_context_menus(Frame& frame, AtlasState& state, const BlockList& list);

}  // namespace mipwright
