#pragma once

#include <atomic>
#include <cstddef>

namespace mipwright {

// Thrown through long work once a stop is requested. It is no failure, so it is no std::exception.
struct Cancelled {};

// How far long work has come, and the way to stop it. Safe to share between threads.
class Progress {
public:
    Progress() = default;

    // For a part of a stage: it counts on its own, and stops when `whole` does.
    [[nodiscard]] static Progress part_of(const Progress& whole) { return Progress(&whole); }

    // `stage` must outlive this object: pass a literal.
    void begin(const char* stage, std::size_t steps) {
        done_ = 0;
        steps_ = steps;
        stage_ = stage;
        advance(0);
    }

    void advance(std::size_t steps = 1) {
        done_ += steps;
        if (cancelled()) {
            throw Cancelled{};
        }
    }

    void cancel() { cancelled_ = true; }
    [[nodiscard]] bool cancelled() const { return cancelled_ || (whole_ != nullptr && whole_->cancelled()); }
    [[nodiscard]] const char* stage() const { return stage_; }

    [[nodiscard]] float fraction() const {
        const std::size_t steps = steps_;
        return steps == 0 ? 0.0F : static_cast<float>(done_) / static_cast<float>(steps);
    }

private:
    explicit Progress(const Progress* whole) : whole_(whole) {}

    const Progress* whole_ = nullptr;
    std::atomic<const char*> stage_ = "";
    std::atomic<std::size_t> steps_ = 0;
    std::atomic<std::size_t> done_ = 0;
    std::atomic<bool> cancelled_ = false;
};

}  // namespace mipwright
