#pragma once

#include "base/geometry.h"

#include <optional>
#include <vector>

namespace mipwright {

// What is left of a page, as its largest empty rectangles. Unlike a skyline, it can start from cells that are
// already placed, and it fills the holes between them.
class FreeSpace {
public:
    explicit FreeSpace(Size page) : free_{{0, 0, page.width, page.height}} {}

    // False, and nothing is taken, unless all of it is free.
    bool take(Rect rect);
    // The topmost place that it fits, and of those the leftmost.
    std::optional<Rect> take_any(Size size);

private:
    std::vector<Rect> free_;
};

}  // namespace mipwright
