#pragma once

#include "ops/inspection.h"

namespace mipwright {

// Adds what a sample of the texels calls for, and the inspection's settings lack.
void advise(const ImageView& image, Inspection& inspection);

[[nodiscard]] bool looks_like_normals(const ImageView& image);

}  // namespace mipwright
