#pragma once

#include "base/progress.h"

#include <future>
#include <thread>

namespace mipwright {

// Draws a bar on stderr for as long as it lives, if that is a terminal, and wipes it at the end.
class ProgressBar {
public:
    ProgressBar();

    [[nodiscard]] Progress& progress() { return progress_; }

private:
    Progress progress_;
    std::jthread painter_;
    std::promise<void> end_;  // It goes first, and that ends the painter.
};

}  // namespace mipwright
