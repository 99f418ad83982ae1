#pragma once

#include "image/image.h"

namespace mipwright {

// How a file lays out texels, and the format of ours that they are read into.
struct StoredLayout {
    enum class Kind { Ours, Components, Masks, SmallFloats, SharedExponent };

    PixelFormat format = PixelFormat::Rgba8;
    Kind kind = Kind::Ours;
    std::size_t texel_bytes = 0;

    // For each of the format's channels: the mask of its bits, or its component's place counted from 1.
    // With 0 the file lacks it, which makes alpha 1 and anything else 0.
    std::array<std::uint32_t, 4> sources{};

    [[nodiscard]] std::size_t bytes_of(Size size) const {
        return kind == Kind::Ours ? image_bytes(size, format) : size.area() * texel_bytes;
    }

    // `stored` has as many bytes as that, with no padding between rows.
    [[nodiscard]] Image read(ByteSpan stored, Size size) const;
    void read_row(ByteSpan stored, std::span<std::uint8_t> texels) const;
};

// `count` components a texel, each as large as the format's.
[[nodiscard]] constexpr StoredLayout components(PixelFormat format, std::size_t count,
                                                std::array<std::uint32_t, 4> places) {
    return {format, StoredLayout::Kind::Components, count * bytes_of(info_of(format).component), places};
}

// Grey or RGB, then perhaps alpha, then perhaps more that is left out.
[[nodiscard]] StoredLayout painted_layout(Component component, std::size_t count, bool is_grey, bool with_alpha);

// Unsigned integers packed into at most four bytes.
[[nodiscard]] constexpr StoredLayout masked(PixelFormat format, std::size_t bytes, std::array<std::uint32_t, 4> masks) {
    return {format, StoredLayout::Kind::Masks, bytes, masks};
}

// A row of a table of DXGI's or Vulkan's formats.
struct CodedFormat {
    std::uint32_t code = 0;
    StoredLayout layout;
    ColourSpace space = ColourSpace::Linear;
};

// The first row that stores `format` as it is, in that space if there is one. Null if there is none at all.
[[nodiscard]] const CodedFormat* code_for(std::span<const CodedFormat> table, PixelFormat format, ColourSpace space);

// Throws InputError unless a file's counts are possible and within the limits.
void require_valid_counts(Size size, std::uint64_t levels, std::uint64_t layers);

}  // namespace mipwright
