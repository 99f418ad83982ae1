#pragma once

#include "sampling/surface.h"

namespace mipwright {

// This computer's OpenGL, in a context of its own. Make it and drop it on the main thread; any thread may use it.
// Throws MachineError where there is none.
[[nodiscard]] std::shared_ptr<Driver> open_gl_driver();

}  // namespace mipwright
