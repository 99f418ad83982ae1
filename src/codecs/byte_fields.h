#pragma once

#include "decoders.h"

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
    std::memcpy(&value, slice(contents, offset, sizeof value).data(), sizeof value);
    return value;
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
