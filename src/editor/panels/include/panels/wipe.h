#pragma once

#include "panels/panes.h"

namespace mipwright {

// A line that the user drags across a view, to part two pictures.
class Wipe {
public:
    // Returns whether it has taken the left button.
    bool use_pointer(const Viewport& view);
    void draw_handle(const Viewport& view) const;

    [[nodiscard]] int x_in(const Viewport& view) const { return static_cast<int>(share_ * view.extent().x); }

private:
    float share_ = 0.5F;
    bool dragging_ = false;
};

}  // namespace mipwright
