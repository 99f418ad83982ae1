#include "stored_texels.h"

#include "decoders.h"

#include <Imath/half.h>
#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <cmath>

namespace mipwright {
namespace {

template <typename Value>
void copy_components(const StoredLayout& layout, ByteSpan stored, std::span<std::uint8_t> texels, Value one) {
    const std::string_view channels = info_of(layout.format).channels;
    const std::size_t texel_bytes = channels.size() * sizeof(Value);
    for (std::size_t channel = 0; channel < channels.size(); ++channel) {
        const std::size_t place = layout.sources[channel];
        Value value = channels[channel] == 'a' ? one : 0;
        for (std::size_t from = 0, to = channel * sizeof value; to < texels.size();
             from += layout.texel_bytes, to += texel_bytes) {
            if (place > 0) {
                std::memcpy(&value, &stored[from + (place - 1) * sizeof value], sizeof value);
            }
            std::memcpy(&texels[to], &value, sizeof value);
        }
    }
}

// The bits of one channel, in the layout's format.
std::uint32_t unpacked(const StoredLayout& layout, std::uint32_t word, std::size_t channel) {
    if (layout.kind == StoredLayout::Kind::SmallFloats) {
        // Each is a half without its sign and its lowest bits.
        return channel < 2 ? (word >> 11 * channel & 0x7FFU) << 4U : word >> 22U << 5U;
    }
    if (layout.kind == StoredLayout::Kind::SharedExponent) {
        return imath_float_to_half(
            std::ldexp(static_cast<float>(word >> 9 * channel & 0x1FFU), static_cast<int>(word >> 27U) - 24));
    }
    const std::uint64_t mask = layout.sources[channel];
    const std::uint64_t one = max_code(layout.format);
    if (mask == 0) {
        return info_of(layout.format).channels[channel] == 'a' ? max_code(layout.format) : 0;
    }
    return static_cast<std::uint32_t>(((word & mask) * one + mask / 2) / mask);
}

}  // namespace

void StoredLayout::read_row(ByteSpan stored, std::span<std::uint8_t> texels) const {
    const Component component = info_of(format).component;
    if (kind == Kind::Ours) {
        std::copy_n(stored.begin(), texels.size(), texels.begin());
    } else if (kind != Kind::Components) {
        const std::size_t component_bytes = mipwright::bytes_of(component);
        for (std::size_t from = 0, to = 0; to < texels.size(); from += texel_bytes) {
            std::uint32_t word = 0;
            std::memcpy(&word, &stored[from], texel_bytes);
            for (std::size_t channel = 0; channel < info_of(format).channels.size(); ++channel, to += component_bytes) {
                const std::uint32_t bits = unpacked(*this, word, channel);
                std::memcpy(&texels[to], &bits, component_bytes);
            }
        }
    } else if (component == Component::Unorm8) {
        copy_components<std::uint8_t>(*this, stored, texels, 255);
    } else if (component == Component::Float) {
        copy_components<float>(*this, stored, texels, 1);
    } else {
        copy_components<std::uint16_t>(*this, stored, texels,
                                       component == Component::Half ? imath_float_to_half(1) : 65535);
    }
}

Image StoredLayout::read(ByteSpan stored, Size size) const {
    Image image = Image::unwritten(size, format);
    read_row(stored, image.writable_bytes());
    return image;
}

StoredLayout painted_layout(Component component, std::size_t count, bool is_grey, bool with_alpha) {
    PixelFormat format = rgba_format(component);
    if (is_float(format) && !with_alpha) {
        format = plain_format(is_grey ? "r" : "rgb", component);
    }
    const std::uint32_t colours = is_grey ? 1 : 3;
    return components(format, count, {1, is_grey ? 1U : 2U, colours, with_alpha ? colours + 1 : 0});
}

const CodedFormat* code_for(std::span<const CodedFormat> table, PixelFormat format, ColourSpace space) {
    const CodedFormat* best = nullptr;
    for (const CodedFormat& row : table) {
        if (row.layout.kind == StoredLayout::Kind::Ours && row.layout.format == format &&
            (best == nullptr || (best->space != space && row.space == space))) {
            best = &row;
        }
    }
    return best;
}

void require_valid_counts(Size size, std::uint64_t levels, std::uint64_t layers) {
    require_valid_size(size, "the image");
    if (levels > static_cast<std::uint64_t>(full_level_count(size))) {
        throw damaged("it lists more levels than its size has");
    }
    if (layers > TextureLayers::limit) {
        throw InputError(fmt::format("the texture has {} layers, over the limit of {}", layers, TextureLayers::limit));
    }
}

}  // namespace mipwright
