#pragma once

#include "frame.h"

namespace mipwright {

// The textures, the page and the blocks, of which the Mips and Distance workspaces show one.
void draw_subject_list(Frame& frame);

}  // namespace mipwright
