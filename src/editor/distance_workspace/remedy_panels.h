#pragma once

#include "panels/frame.h"

namespace mipwright {

// The Tune button, and what came of it.
void draw_tuning(Frame& frame);

void draw_findings(Frame& frame, double focal_pixels);

}  // namespace mipwright
