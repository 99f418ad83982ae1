#include "ktx2_header.h"

namespace mipwright {

std::span<const CodedFormat> vulkan_formats() {
    using enum PixelFormat;
    constexpr ColourSpace srgb = ColourSpace::Srgb;
    static const std::vector<CodedFormat> table{
        {2, masked(Rgba8, 2, {0xF000, 0xF00, 0xF0, 0xF})},
        {4, masked(Rgba8, 2, {0xF800, 0x7E0, 0x1F})},
        {6, masked(Rgba8, 2, {0xF800, 0x7C0, 0x3E, 0x1})},
        {9, {R8}},
        {15, {R8}, srgb},
        {16, {Rg8}},
        {22, {Rg8}, srgb},
        {23, components(Rgba8, 3, {1, 2, 3})},
        {29, components(Rgba8, 3, {1, 2, 3}), srgb},
        {30, components(Bgra8, 3, {1, 2, 3})},
        {36, components(Bgra8, 3, {1, 2, 3}), srgb},
        {37, {Rgba8}},
        {43, {Rgba8}, srgb},
        {44, {Bgra8}},
        {50, {Bgra8}, srgb},
        {64, masked(Rgba16, 4, {0x3FF, 0xFFC00, 0x3FF00000, 0xC0000000})},
        {70, {R16}},
        {76, {R16f}},
        {77, components(Rgba16, 2, {1, 2})},
        {83, components(Rgb16f, 2, {1, 2})},
        {84, components(Rgba16, 3, {1, 2, 3})},
        {90, {Rgb16f}},
        {91, {Rgba16}},
        {97, {Rgba16f}},
        {100, {R32f}},
        {103, components(Rgb32f, 2, {1, 2})},
        {106, {Rgb32f}},
        {109, {Rgba32f}},
        {122, {Rgb16f, StoredLayout::Kind::SmallFloats, 4}},
        {123, {Rgb16f, StoredLayout::Kind::SharedExponent, 4}},
        {133, {Bc1}},
        {134, {Bc1}, srgb},
        {131, {Bc1}},
        {132, {Bc1}, srgb},
        {135, {Bc2}},
        {136, {Bc2}, srgb},
        {137, {Bc3}},
        {138, {Bc3}, srgb},
        {139, {Bc4}},
        {141, {Bc5}},
        {143, {Bc6h}},
        {144, {Bc6hSigned}},
        {145, {Bc7}},
        {146, {Bc7}, srgb},
        {1000470001, {A8}},
    };
    return table;
}

}  // namespace mipwright
