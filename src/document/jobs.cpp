#include "document/jobs.h"

#include "base/parallel.h"

#include <algorithm>
#include <utility>

namespace mipwright {

struct Jobs::Job {
    Job(std::string name, Work task, OnFailure report)
        : label(std::move(name)), work(std::move(task)), on_failure(std::move(report)) {}

    std::string label;
    Work work;
    OnFailure on_failure;
    std::shared_ptr<Progress> progress = std::make_shared<Progress>();
    Finish finish;  // Belongs to the worker until `done`. Empty after a cancel.
    std::atomic<bool> done = false;

    void run() {
        try {
            progress->advance(0);
            finish = work(*progress);
        } catch (const Cancelled&) {
            finish = nullptr;
        } catch (const std::exception& error) {
            finish = [report = on_failure, diagnostic = diagnose(error)] { report(diagnostic); };
        }
        // What it holds is dropped before the job counts as done.
        work = nullptr;
        done = true;
    }
};

Jobs::~Jobs() {
    for (std::size_t slot = 0; slot < slots_.size(); ++slot) {
        cancel(static_cast<Slot>(slot));
    }
    std::ranges::for_each(launched_, &std::future<void>::wait);
}

void Jobs::launch(const std::shared_ptr<Job>& job) {
    const auto task = [job] { job->run(); };
    if (launcher_) {
        launcher_(task);
    } else {
        launched_.push_back(run_in_background(task));
    }
}

void Jobs::cancel(Slot slot) {
    if (const std::shared_ptr<Job> older = std::exchange(slots_.at(static_cast<std::size_t>(slot)), nullptr)) {
        older->progress->cancel();
    }
}

void Jobs::start(std::optional<Slot> slot, std::string label, Work work, const OnFailure& on_failure) {
    const auto job = std::make_shared<Job>(std::move(label), std::move(work), on_failure ? on_failure : report_);
    if (slot) {
        cancel(*slot);
        slots_.at(static_cast<std::size_t>(*slot)) = job;
    } else {
        queue_.push_back(job);
    }
    if (slot || queue_.size() == 1) {
        launch(job);
    }
}

void Jobs::drain() {
    launched_.remove_if([](const std::future<void>& job) {
        return job.wait_for(std::chrono::seconds(0)) == std::future_status::ready;
    });

    if (!queue_.empty() && queue_.front()->done) {
        const std::shared_ptr<Job> job = std::move(queue_.front());
        queue_.pop_front();
        if (!queue_.empty()) {
            launch(queue_.front());
        }
        // A write that was cancelled too late has happened, so it is reported.
        if (job->finish) {
            job->finish();
        }
    }
    for (std::shared_ptr<Job>& slot : slots_) {
        // A step that cannot be interrupted, such as inflating a file, runs out unseen.
        if (slot && (slot->done || slot->progress->cancelled())) {
            const std::shared_ptr<Job> job = std::exchange(slot, nullptr);
            if (!job->progress->cancelled() && job->finish) {
                job->finish();
            }
        }
    }
}

const Progress* Jobs::progress_of(Slot slot) const {
    return is_running(slot) ? slots_.at(static_cast<std::size_t>(slot))->progress.get() : nullptr;
}

std::vector<Jobs::Running> Jobs::running() const {
    std::vector<Running> all;
    for (const std::shared_ptr<Job>& job : queue_) {
        all.push_back({job->label, job->progress});
    }
    for (const std::shared_ptr<Job>& job : slots_) {
        if (job) {
            all.push_back({job->label, job->progress});
        }
    }
    return all;
}

}  // namespace mipwright
