#pragma once

#include "image/pixel_format.h"

#include <glm/vec4.hpp>

namespace mipwright {

enum class NormalLikeness {
    None,
    Plausible,  // Enough to believe a name that says so.
    Certain,
};

// `texels` are a sample of an image in that format, as stored.
[[nodiscard]] NormalLikeness normal_likeness(std::span<const glm::vec4> texels, PixelFormat format);

}  // namespace mipwright
