#include "free_space.h"

#include <algorithm>

namespace mipwright {

bool FreeSpace::take(Rect rect) {
    if (std::ranges::none_of(free_, [&](Rect free) { return free.contains(rect); })) {
        return false;
    }
    std::vector<Rect> pieces;
    std::erase_if(free_, [&](Rect free) {
        if (free.overlap(rect).size().area() == 0) {
            return false;
        }
        for (const Rect piece : {Rect{free.x, free.y, free.width, rect.y - free.y},
                                 {free.x, free.y, rect.x - free.x, free.height},
                                 {rect.right(), free.y, free.right() - rect.right(), free.height},
                                 {free.x, rect.bottom(), free.width, free.bottom() - rect.bottom()}}) {
            if (piece.width > 0 && piece.height > 0) {
                pieces.push_back(piece);
            }
        }
        return true;
    });
    // A piece can only lie within a larger one.
    std::ranges::sort(pieces, std::greater<>(), [](Rect piece) { return piece.size().area(); });
    for (const Rect piece : pieces) {
        if (std::ranges::none_of(free_, [&](Rect free) { return free.contains(piece); })) {
            free_.push_back(piece);
        }
    }
    return true;
}

std::optional<Rect> FreeSpace::take_any(Size size) {
    std::optional<Rect> best;
    for (const Rect free : free_) {
        if (free.width >= size.width && free.height >= size.height &&
            (!best || std::pair(free.y, free.x) < std::pair(best->y, best->x))) {
            best = {free.x, free.y, size.width, size.height};
        }
    }
    if (best) {
        take(*best);
    }
    return best;
}

}  // namespace mipwright
