#include "dds_header.h"

namespace mipwright {

std::span<const CodedFormat> dxgi_formats() {
    using enum PixelFormat;
    constexpr ColourSpace srgb = ColourSpace::Srgb;
    // A typeless format, one below the UNORM one, does not say how its colour is coded.
    static const std::vector<CodedFormat> table{
        {2, {Rgba32f}},
        {6, {Rgb32f}},
        {10, {Rgba16f}},
        {11, {Rgba16}},
        {16, components(Rgb32f, 2, {1, 2})},
        {24, masked(Rgba16, 4, {0x3FF, 0xFFC00, 0x3FF00000, 0xC0000000})},
        {26, {Rgb16f, StoredLayout::Kind::SmallFloats, 4}},
        {28, {Rgba8}},
        {29, {Rgba8}, srgb},
        {27, {Rgba8}, srgb},
        {34, components(Rgb16f, 2, {1, 2})},
        {35, components(Rgba16, 2, {1, 2})},
        {41, {R32f}},
        {49, {Rg8}},
        {54, {R16f}},
        {56, {R16}},
        {61, {R8}},
        {65, {A8}},
        {67, {Rgb16f, StoredLayout::Kind::SharedExponent, 4}},
        {71, {Bc1}},
        {72, {Bc1}, srgb},
        {70, {Bc1}, srgb},
        {74, {Bc2}},
        {75, {Bc2}, srgb},
        {73, {Bc2}, srgb},
        {77, {Bc3}},
        {78, {Bc3}, srgb},
        {76, {Bc3}, srgb},
        {80, {Bc4}},
        {79, {Bc4}},
        {83, {Bc5}},
        {82, {Bc5}},
        {85, masked(Rgba8, 2, {0xF800, 0x7E0, 0x1F})},
        {86, masked(Rgba8, 2, {0x7C00, 0x3E0, 0x1F, 0x8000})},
        {87, {Bgra8}},
        {91, {Bgra8}, srgb},
        {90, {Bgra8}, srgb},
        {88, components(Bgra8, 4, {1, 2, 3})},
        {93, components(Bgra8, 4, {1, 2, 3}), srgb},
        {95, {Bc6h}},
        {94, {Bc6h}},
        {96, {Bc6hSigned}},
        {98, {Bc7}},
        {99, {Bc7}, srgb},
        {97, {Bc7}, srgb},
        {115, masked(Rgba8, 2, {0xF00, 0xF0, 0xF, 0xF000})},
    };
    return table;
}

std::span<const LegacyFormat> legacy_formats() {
    using enum PixelFormat;
    constexpr std::uint32_t rgba = DdsPixels::rgb | DdsPixels::with_alpha;
    constexpr std::uint32_t named = DdsPixels::named;
    static const std::vector<LegacyFormat> table{
        {Rgba8, {rgba, 0, 32, {0xFF, 0xFF00, 0xFF0000, 0xFF000000}}},
        {Bgra8, {rgba, 0, 32, {0xFF0000, 0xFF00, 0xFF, 0xFF000000}}},
        {R8, {DdsPixels::luminance, 0, 8, {0xFF}}},
        {R16, {DdsPixels::luminance, 0, 16, {0xFFFF}}},
        {A8, {DdsPixels::only_alpha, 0, 8, {0, 0, 0, 0xFF}}},
        {Rgba16, {named, 36}},
        {R16f, {named, 111}},
        {Rgba16f, {named, 113}},
        {R32f, {named, 114}},
        {Rgba32f, {named, 116}},
        {Bc1, {named, four_cc("DXT1")}},
        {Bc2, {named, four_cc("DXT3")}},
        {Bc2, {named, four_cc("DXT2")}},
        {Bc3, {named, four_cc("DXT5")}},
        {Bc3, {named, four_cc("DXT4")}},
        {Bc4, {named, four_cc("ATI1")}},
        {Bc4, {named, four_cc("BC4U")}},
        {Bc5, {named, four_cc("ATI2")}},
        {Bc5, {named, four_cc("BC5U")}},
    };
    return table;
}

}  // namespace mipwright
