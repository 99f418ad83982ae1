#pragma once

#include "base/bytes.h"

namespace mipwright {

// False unless the zlib stream is whole, has the right checksum and fills `output` exactly.
[[nodiscard]] bool inflate_exactly(ByteSpan stream, std::span<std::uint8_t> output);

// Appends a zlib stream.
void append_deflated(ByteSpan input, Bytes& output);

[[nodiscard]] std::uint32_t crc32_of(ByteSpan bytes);

}  // namespace mipwright
