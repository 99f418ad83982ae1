#pragma once

#include "mips/roles.h"

namespace mipwright {

struct ImageInfo {
    Size size;
    int levels = 1;
    int layers = 1;
    bool cube = false;
    PixelFormat format = PixelFormat::Rgba8;
    ColourSpace colour_space = ColourSpace::Srgb;
    bool premultiplied = false;
    RoleChoice role;
    AlphaMode alpha_mode = AlphaMode::Opaque;
    std::array<double, 4> mean{};  // Of level 0 of the first layer, as stored.
    Diagnostics warnings;
};

[[nodiscard]] ImageInfo image_info(const Path& file);

}  // namespace mipwright
