#pragma once

#include "blocks/appearance.h"

namespace mipwright {

// A shape that is one of our plain ones, however it was modelled and turned. Engines then draw all of them together.
struct PlainFit {
    struct PlainFace {
        std::vector<int> layers;  // The shape's faces that lie there, from the lowest.
        int turns = 0;
        bool flip = false;
    };

    Shared<Shape> plain;
    std::vector<PlainFace> faces;

    [[nodiscard]] static std::optional<PlainFit> of(const Shape& shape);
};

}  // namespace mipwright
