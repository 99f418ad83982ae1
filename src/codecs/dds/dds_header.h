#pragma once

// Microsoft's "Programming Guide for DDS" defines the fields.

#include "stored_texels.h"

namespace mipwright {

[[nodiscard]] constexpr std::uint32_t four_cc(std::string_view name) {
    return name[0] | name[1] << 8 | name[2] << 16 | name[3] << 24;
}

struct DdsPixels {
    static constexpr std::uint32_t with_alpha = 0x1;
    static constexpr std::uint32_t only_alpha = 0x2;
    static constexpr std::uint32_t named = 0x4;
    static constexpr std::uint32_t rgb = 0x40;
    static constexpr std::uint32_t luminance = 0x20000;

    std::uint32_t flags = 0;
    std::uint32_t name = 0;  // Four letters, or the number of a Direct3D 9 format.
    std::uint32_t bits = 0;
    std::array<std::uint32_t, 4> masks{};
};

struct DdsHeader {
    static constexpr std::uint32_t cube_map = 0x200;
    static constexpr std::uint32_t all_faces = 0xFC00;
    static constexpr std::uint32_t volume = 0x200000;

    std::uint32_t magic = four_cc("DDS ");
    std::uint32_t length = 124;
    std::uint32_t flags = 0;
    std::int32_t height = 0;
    std::int32_t width = 0;
    std::uint32_t pitch_or_linear_size = 0;
    std::uint32_t depth = 0;
    std::uint32_t level_count = 0;
    std::array<std::uint32_t, 11> reserved{};
    std::uint32_t pixels_length = 32;
    DdsPixels pixels;
    std::uint32_t caps = 0;
    std::uint32_t shape = 0;
    std::array<std::uint32_t, 3> unused{};
};
static_assert(sizeof(DdsHeader) == 128);

struct Dx10Header {
    static constexpr std::uint32_t two_dimensions = 3;
    static constexpr std::uint32_t three_dimensions = 4;
    static constexpr std::uint32_t cube_map = 0x4;
    static constexpr std::uint32_t alpha_mode_mask = 7;
    static constexpr std::uint32_t premultiplied = 2;
    static constexpr std::uint32_t opaque = 3;
    static constexpr std::uint32_t custom_alpha = 4;

    std::uint32_t format = 0;
    std::uint32_t dimension = two_dimensions;
    std::uint32_t flags = 0;
    std::uint32_t elements = 1;
    std::uint32_t alpha_mode = 0;
};

struct LegacyFormat {
    PixelFormat format;
    DdsPixels pixels;
};

[[nodiscard]] std::span<const CodedFormat> dxgi_formats();

// What the older header can say. The first row of a format is the one that is written.
[[nodiscard]] std::span<const LegacyFormat> legacy_formats();

}  // namespace mipwright
