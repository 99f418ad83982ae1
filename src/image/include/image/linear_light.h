#pragma once

#include "image/image.h"

#include <span>

namespace mipwright {

// Linear light with straight (not premultiplied) alpha, all from 0 to 1.
struct LinearRgba {
    float r = 0;
    float g = 0;
    float b = 0;
    float a = 0;
};

void decode_row(const ImageView& image, int y, ColourSpace space, std::span<LinearRgba> texels);

// Rounds each channel to the nearest code.
void encode_row(std::span<const LinearRgba> texels, ColourSpace space, Image& image, int y);

}  // namespace mipwright
