#pragma once

#include "image/float_rows.h"

namespace mipwright {

// `decode_row` and `encode_row` for rgba8 and bgra8, in vector code.
void decode_rgba8_row(ByteSpan texels, PixelFormat format, ColourSpace space, FloatRow& row);
void encode_rgba8_row(const FloatRow& row, PixelFormat format, ColourSpace space, std::span<std::uint8_t> texels);

}  // namespace mipwright
