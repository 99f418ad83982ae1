#pragma once

#include "window/input_queue.h"

namespace mipwright {

// Decides when to draw: on input, and while something moves.
class FramePacer {
public:
    // Returns when a frame is due. `needs_time` is for what time alone brings about, such as the end of a notice.
    void wait(InputQueue& input, bool needs_time, bool plays);
    // ImGui lays a new window out over a few frames.
    void drew(bool something_changed) { frames_owed_ = something_changed ? 3 : frames_owed_ - 1; }

    [[nodiscard]] bool settled() const { return frames_owed_ <= 0; }

private:
    int frames_owed_ = 1;
    bool tooltip_due_ = false;
};

}  // namespace mipwright
