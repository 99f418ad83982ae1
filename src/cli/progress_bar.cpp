#include "progress_bar.h"
#include "platform/system.h"

#include <fmt/core.h>

#include <algorithm>
#include <condition_variable>
#include <cstdio>
#include <mutex>

namespace mipwright {
namespace {

void paint(const Progress& progress, const std::stop_token& stop) {
    constexpr int width = 30;
    constexpr std::chrono::milliseconds pause(100);
    std::mutex mutex;
    std::unique_lock lock(mutex);
    std::condition_variable_any timer;
    while (!stop.stop_requested()) {
        const float done = std::min(progress.fraction(), 1.0F);
        const std::string filled(static_cast<std::size_t>(done * width), '#');
        static_cast<void>(std::fputs(
            fmt::format("\r[{:<{}}] {:3.0f}% {}\x1B[K", filled, width, 100 * done, progress.stage()).c_str(), stderr));
        timer.wait_for(lock, stop, pause, [] { return false; });
    }
    static_cast<void>(std::fputs("\r\x1B[K", stderr));
}

}  // namespace

ProgressBar::ProgressBar() {
    if (is_terminal(stderr)) {
        painter_ = std::jthread([this](const std::stop_token& stop) { paint(progress_, stop); });
    }
}

}  // namespace mipwright
