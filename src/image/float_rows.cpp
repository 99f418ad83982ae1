#include "image/float_rows.h"

#include "base/parallel.h"
#include "base/simd.h"
#include "image/compression.h"
#include "image/srgb.h"
#include "rgba8_rows.h"
#include "srgb_tables.h"

#include <Imath/half.h>

#include <algorithm>
#include <new>

namespace mipwright {
namespace {

constexpr std::align_val_t vector_alignment{max_lanes * sizeof(float)};

// One channel of a row of stored texels.
struct Channel {
    std::size_t index = 0;
    std::size_t count = 0;
    int plane = 0;
    ColourSpace space = ColourSpace::Linear;

    Channel(std::string_view channels, std::size_t position, ColourSpace colour_space)
        : index(position), count(channels.size()),
          plane(static_cast<int>(std::string_view("rgba").find(channels[index]))),
          space(plane == alpha_plane ? ColourSpace::Linear : colour_space) {}

    template <typename Stored, typename Convert>
    void read(ByteSpan texels, FloatRow& row, const Convert& convert) const {
        const std::uint8_t* at = texels.data() + index * sizeof(Stored);
        for (float& value : row[plane]) {
            Stored stored{};
            std::memcpy(&stored, at, sizeof stored);
            value = convert(stored);
            at += count * sizeof stored;
        }
    }

    template <typename Stored, typename Convert>
    void write(const FloatRow& row, std::span<std::uint8_t> texels, const Convert& convert) const {
        std::uint8_t* at = texels.data() + index * sizeof(Stored);
        for (const float value : row[plane]) {
            const auto stored = static_cast<Stored>(convert(value));
            std::memcpy(at, &stored, sizeof stored);
            at += count * sizeof stored;
        }
    }
};

void decode_channel(ByteSpan texels, Component component, const Channel& channel, FloatRow& row) {
    if (component == Component::Unorm8 || component == Component::Unorm16) {
        const float* values = values_by_code(component, channel.space).data();
        const auto look_up = [values](std::size_t code) { return values[code]; };
        component == Component::Unorm8 ? channel.read<std::uint8_t>(texels, row, look_up)
                                       : channel.read<std::uint16_t>(texels, row, look_up);
        return;
    }
    component == Component::Half
        ? channel.read<std::uint16_t>(texels, row, [](std::uint16_t bits) { return imath_half_to_float(bits); })
        : channel.read<float>(texels, row, std::identity());
    if (channel.space == ColourSpace::Srgb) {
        for (float& value : row[channel.plane]) {
            value = static_cast<float>(srgb_to_linear(value));
        }
    }
}

// A NaN becomes 0.
float saturated(float value) {
    return value > 0 ? std::min(value, 1.0F) : 0;
}

// Light too bright for a half stays finite.
std::uint16_t nearest_half(float value) {
    constexpr auto largest = static_cast<float>(HALF_MAX);
    return imath_float_to_half(std::isfinite(value) ? std::clamp(value, -largest, largest) : value);
}

void encode_channel(const FloatRow& row, Component component, const Channel& channel, std::span<std::uint8_t> texels) {
    const bool srgb = channel.space == ColourSpace::Srgb;
    switch (component) {
    case Component::Unorm8:
        return channel.write<std::uint8_t>(row, texels, [srgb](float value) {
            return srgb ? nearest_srgb8(saturated(value)) : static_cast<int>(saturated(value) * 255 + round_half_up);
        });
    case Component::Unorm16:
        return channel.write<std::uint16_t>(row, texels, [srgb](float value) {
            return srgb ? nearest_srgb16(saturated(value))
                        : static_cast<int>(saturated(value) * 65535.0 + round_half_up);
        });
    case Component::Half:
        return channel.write<std::uint16_t>(row, texels, [](float value) { return nearest_half(value); });
    case Component::Float:
        return channel.write<float>(row, texels, std::identity());
    }
}

int rows_per_band(Size size) {
    constexpr int texels_per_band = 1 << 16;
    constexpr int least_rows = 4;
    return std::max(1, texels_per_band / size.width / least_rows) * least_rows;
}

}  // namespace

// An odd count of spare vectors also keeps the planes of a power-of-two row out of each other's cache sets.
FloatRow::FloatRow(int width)
    : width_(width), stride_((width / max_lanes + 3) * max_lanes),
      values_(static_cast<float*>(::operator new(4 * stride_ * sizeof(float), vector_alignment))) {
    std::fill_n(data(), 4 * stride_, 0.0F);
}

void FloatRow::Free::operator()(float* values) const {
    ::operator delete(values, vector_alignment);
}

void FloatRow::copy_from(const FloatRow& other) {
    std::copy_n(other.data(), 4 * stride_, data());
}

void decode_row(const ImageView& image, int y, ColourSpace space, FloatRow& row) {
    if (image.format == PixelFormat::Rgba8 || image.format == PixelFormat::Bgra8) {
        decode_rgba8_row(image.row(y), image.format, space, row);
        return;
    }
    const FormatInfo& format = info_of(image.format);
    for (std::size_t index = 0; index < format.channels.size(); ++index) {
        decode_channel(image.row(y), format.component, {format.channels, index, space}, row);
    }
    for (int plane = 0; plane < 4; ++plane) {
        if (format.channels.find("rgba"[plane]) != std::string_view::npos) {
            continue;
        }
        if (format.channels == "r" && plane != alpha_plane) {
            std::ranges::copy(row[0], row[plane].begin());
        } else {
            std::ranges::fill(row[plane], plane == alpha_plane ? 1.0F : 0.0F);
        }
    }
}

void encode_row(const FloatRow& row, ColourSpace space, Image& image, int y) {
    if (image.format() == PixelFormat::Rgba8 || image.format() == PixelFormat::Bgra8) {
        encode_rgba8_row(row, image.format(), space, image.writable_row(y));
        return;
    }
    const FormatInfo& format = info_of(image.format());
    for (std::size_t index = 0; index < format.channels.size(); ++index) {
        encode_channel(row, format.component, {format.channels, index, space}, image.writable_row(y));
    }
}

std::size_t band_of(Size size, int y) {
    return y / rows_per_band(size);
}

std::size_t band_count(Size size) {
    return band_of(size, size.height - 1) + 1;
}

void for_each_band(Size size, const std::function<void(int, int)>& work) {
    for_each_chunk(size.height, rows_per_band(size), [&](std::size_t first_row, std::size_t end_row) {
        work(static_cast<int>(first_row), static_cast<int>(end_row));
    });
}

void for_each_row(const ImageView& image, ColourSpace space, const std::function<void(FloatRow&, int)>& work) {
    for_each_band(image.size, [&](int first_row, int end_row) {
        const Rect rows{0, first_row, image.size.width, end_row - first_row};
        const Image plain = is_compressed(image.format) ? decompressed(image, rows) : Image();
        const ImageView band = is_compressed(image.format) ? plain.view() : image.region(rows);
        FloatRow row(image.size.width);
        for (int y = first_row; y < end_row; ++y) {
            decode_row(band, y - first_row, space, row);
            work(row, y);
        }
    });
}

Image converted(const ImageView& source, PixelFormat format, const Recoding& recoding) {
    const bool keeps_values = recoding.from == recoding.to && !recoding.change;
    if (keeps_values && format == plain_format(source.format)) {
        return decompressed(source);
    }
    Image result = Image::unwritten(source.size, format);
    for_each_row(source, keeps_values ? ColourSpace::Linear : recoding.from, [&](FloatRow& row, int y) {
        if (recoding.change) {
            recoding.change(row, y);
        }
        encode_row(row, keeps_values ? ColourSpace::Linear : recoding.to, result, y);
    });
    return result;
}

Texture straight_top(const Texture& texture) {
    if (!texture.premultiplied) {
        return texture.with_levels({decompressed(texture.top())});
    }
    const auto divide = [](FloatRow& row, int /*y*/) {
        for (int plane = 0; plane < alpha_plane; ++plane) {
            std::ranges::transform(row[plane], row[alpha_plane], row[plane].begin(),
                                   [](float value, float alpha) { return alpha > 0 ? value / alpha : value; });
        }
    };
    const ColourSpace space = is_float(texture.format()) ? ColourSpace::Linear : texture.colour_space;
    Texture straight =
        texture.with_levels({converted(texture.top().view(), plain_format(texture.format()), {space, space, divide})});
    straight.premultiplied = false;
    return straight;
}

Image made_opaque(const ImageView& image) {
    const auto fill = [](FloatRow& row, int /*y*/) { std::ranges::fill(row[alpha_plane], 1.0F); };
    return converted(image, plain_format(image.format), {.change = fill});
}

std::array<float, 4> stored_texel(const ImageView& image, int x, int y) {
    FloatRow row(1);
    decode_row(decompressed(image, {x, y, 1, 1}).view(), 0, ColourSpace::Linear, row);
    return {row[0][0], row[1][0], row[2][0], row[alpha_plane][0]};
}

}  // namespace mipwright
