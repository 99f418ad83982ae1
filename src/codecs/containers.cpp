#include "codecs/codecs.h"
#include "dds/dds_header.h"
#include "ktx2/ktx2_header.h"

#include <fmt/core.h>

namespace mipwright {

bool can_hold(Container container, PixelFormat format) {
    using enum PixelFormat;
    switch (container) {
    case Container::Png:
        return format == Rgba8 || format == Rgba16 || format == R8 || format == R16;
    case Container::Exr:
        return is_float(format) && !is_compressed(format);
    case Container::Dds:
        return code_for(dxgi_formats(), format, ColourSpace::Linear) != nullptr;
    case Container::Ktx2:
        break;
    }
    return code_for(vulkan_formats(), format, ColourSpace::Linear) != nullptr;
}

bool can_mark_srgb(Container container, PixelFormat format) {
    const auto table = container == Container::Dds ? dxgi_formats() : vulkan_formats();
    return !holds_chains(container) || code_for(table, format, ColourSpace::Srgb)->space == ColourSpace::Srgb;
}

Diagnostics colour_warnings(Container container, const Texture& texture, const Path& file) {
    if (texture.colour_space == ColourSpace::Linear || can_mark_srgb(container, texture.format())) {
        return {};
    }
    return {warning(
        file,
        fmt::format("{} has no sRGB form, so engines will read these colours as linear", name_of(texture.format())),
        "choose the format rgba8, or linear colour if this is data")};
}

}  // namespace mipwright
