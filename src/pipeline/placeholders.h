#pragma once

#include "image/image.h"

namespace mipwright {

// A magenta and black checker with four squares to a cell, which nobody takes for art.
[[nodiscard]] Texture placeholder(Size size, Size cell);

// For a texture that is only borrowed: the start of its last two words, on a colour of its own.
[[nodiscard]] Texture labelled_placeholder(Size size, const std::string& name);

}  // namespace mipwright
