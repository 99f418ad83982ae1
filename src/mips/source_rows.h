#pragma once

#include "mips/normal_coding.h"
#include "resampler.h"

#include <optional>

namespace mipwright {

// The rows of an uncompressed image as a filter needs them: finite, in linear light, and normals as unit vectors.
// It shares the image's texels.
[[nodiscard]] RowMaker source_rows(const Image& image, ColourSpace space, std::optional<NormalCoding> normals);

}  // namespace mipwright
