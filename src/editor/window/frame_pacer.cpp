#include "frame_pacer.h"

namespace mipwright {

void FramePacer::wait(InputQueue& input, bool needs_time, bool plays) {
    const int tick_milliseconds = plays ? 25 : 500;
    const bool ticks = tooltip_due_ || needs_time || plays;
    const bool idle = settled() && input.empty();
    SDL_Event event;
    bool arrived =
        idle ? SDL_WaitEventTimeout(&event, ticks ? tick_milliseconds : -1) != 0 : SDL_PollEvent(&event) != 0;
    for (; arrived; arrived = SDL_PollEvent(&event) != 0) {
        input.push(event);
    }
    if (idle && input.empty()) {
        frames_owed_ = plays ? 1 : 2;
    }
    // One more frame follows the last input, when a tooltip would appear.
    tooltip_due_ = !input.empty() || (tooltip_due_ && !idle);
}

}  // namespace mipwright
