#pragma once

#include "base/error.h"
#include "base/progress.h"

#include <array>
#include <deque>
#include <functional>
#include <future>
#include <list>
#include <memory>
#include <string>
#include <vector>

namespace mipwright {

// Runs long work off the main thread. All members are called from the main thread.
class Jobs {
public:
    // Work holds a snapshot of its inputs, and touches no editor state. What it returns runs on the main thread.
    using Finish = std::function<void()>;
    using Work = std::function<Finish(Progress&)>;
    using OnFailure = std::function<void(const Diagnostic&)>;

    // Starts a task somewhere. Tests keep the tasks and run them by hand.
    using Launcher = std::function<void(std::function<void()>)>;

    // A slot has one result that matters: the newest.
    enum class Slot {
        Open,
        Bake,
        Inspect,
        Measure,
        Score,
        Tune,
        Survey,
        Bleed,
        Rank,
        RankTextures,
        Preview,
        Thumbnail
    };

    struct Running {
        std::string label;
        std::shared_ptr<Progress> progress;
    };

    // Without a launcher, jobs run on the pool.
    explicit Jobs(Launcher launcher = {}) : launcher_(std::move(launcher)) {}
    Jobs(const Jobs&) = delete;
    Jobs& operator=(const Jobs&) = delete;
    ~Jobs();

    // Cancels the slot's older job, and drops its result should it come anyway.
    void replace(Slot slot, std::string label, Work work, OnFailure on_failure);
    void cancel(Slot slot);

    // For saves, exports and syncs: they run one after another, and only the user cancels them.
    void enqueue(std::string label, Work work, OnFailure on_failure);

    // Takes in the results that have arrived.
    void drain();

    [[nodiscard]] bool is_running(Slot slot) const { return slots_.at(static_cast<std::size_t>(slot)) != nullptr; }
    // Null unless it is running.
    [[nodiscard]] const Progress* progress_of(Slot slot) const;
    [[nodiscard]] bool is_writing() const { return !queue_.empty(); }
    [[nodiscard]] std::vector<Running> running() const;

private:
    struct Job;

    void launch(const std::shared_ptr<Job>& job);

    Launcher launcher_;
    std::array<std::shared_ptr<Job>, static_cast<std::size_t>(Slot::Thumbnail) + 1> slots_;
    std::deque<std::shared_ptr<Job>> queue_;
    std::list<std::future<void>> launched_;
};

}  // namespace mipwright
