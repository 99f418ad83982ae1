#include "progress_bar.h"
#include "platform/system.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstdio>

namespace mipwright {
namespace {

void paint(const Progress& progress, const std::future<void>& end) {
    constexpr int width = 30;
    constexpr std::chrono::milliseconds pause(100);
    do {
        const float done = std::min(progress.fraction(), 1.0F);
        const std::string filled(static_cast<std::size_t>(done * width), '#');
        static_cast<void>(std::fputs(
            fmt::format("\r[{:<{}}] {:3.0f}% {}\x1B[K", filled, width, 100 * done, progress.stage()).c_str(), stderr));
    } while (end.wait_for(pause) == std::future_status::timeout);
    static_cast<void>(std::fputs("\r\x1B[K", stderr));
}

}  // namespace

ProgressBar::ProgressBar() {
    if (is_terminal(stderr)) {
        painter_ = std::jthread([this, end = end_.get_future()] { paint(progress_, end); });
    }
}

}  // namespace mipwright
