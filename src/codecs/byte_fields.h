#pragma once

#include "decoders.h"

#include <algorithm>
#include <bit>

namespace mipwright {

// Throws where the file ends too soon.
[[nodiscard]] inline ByteSpan slice(ByteSpan contents, std::uint64_t offset, std::uint64_t length) {
    if (offset > contents.size() || length > contents.size() - offset) {
        throw cut_off();
    }
    return contents.subspan(offset, length);
}

// A little-endian value.
template <typename Value>
[[nodiscard]] Value field(ByteSpan contents, std::uint64_t offset) {
    Value value{};
    std::memcpy(static_cast<void*>(&value), slice(contents, offset, sizeof value).data(), sizeof value);
    return value;
}

template <typename Value>
[[nodiscard]] Value byte_swapped(Value value) {
    auto bytes = std::bit_cast<std::array<std::uint8_t, sizeof value>>(value);
    std::ranges::reverse(bytes);
    return std::bit_cast<Value>(bytes);
}

template <typename Value>
[[nodiscard]] Value big_endian(ByteSpan contents, std::uint64_t offset) {
    return byte_swapped(field<Value>(contents, offset));
}

inline void swap_bytes_of_each(std::span<std::uint8_t> values, std::size_t value_bytes) {
    for (std::size_t at = 0; at < values.size() && value_bytes > 1; at += value_bytes) {
        std::ranges::reverse(values.subspan(at, value_bytes));
    }
}

// Copies one channel's values to their places among texels that have `channels` each.
inline void spread_channel(ByteSpan values, std::size_t value_bytes, std::size_t channel, std::size_t channels,
                           std::span<std::uint8_t> texels) {
    for (std::size_t byte = 0; byte < value_bytes; ++byte) {
        for (std::size_t at = 0; at < values.size(); at += value_bytes) {
            texels[at * channels + channel * value_bytes + byte] = values[at + byte];
        }
    }
}

template <typename Value>
void set_field(Bytes& contents, std::size_t offset, const Value& value) {
    std::memcpy(&contents.at(offset), &value, sizeof value);
}

template <typename Value>
void append_field(Bytes& contents, const Value& value) {
    contents.resize(contents.size() + sizeof value);
    set_field(contents, contents.size() - sizeof value, value);
}

}  // namespace mipwright
