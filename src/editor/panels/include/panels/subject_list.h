#pragma once

#include "panels/frame.h"

namespace mipwright {

// The textures, the page and the blocks, of which the Mips and Distance workspaces show one.
// With `order`, the textures can be ranked by a score: it is 0, or counts among the scores.
void draw_subject_list(Frame& frame, int* order = nullptr);

}  // namespace mipwright
