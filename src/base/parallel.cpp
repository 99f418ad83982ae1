#include "base/parallel.h"

#include <tbb/global_control.h>
#include <tbb/info.h>
#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include <algorithm>
#include <atomic>
#include <exception>
#include <mutex>
#include <optional>
#include <thread>

namespace mipwright {

void parallel_for(std::size_t count, const std::function<void(std::size_t)>& work) {
    if (count == 1) {
        work(0);
        return;
    }
    std::mutex mutex;
    std::exception_ptr failure;
    std::atomic<std::size_t> failed_index = count;
    const auto guarded = [&](std::size_t index) {
        if (index > failed_index) {
            return;
        }
        try {
            work(index);
        } catch (...) {
            const std::lock_guard lock(mutex);
            if (index < failed_index) {
                failed_index = index;
                failure = std::current_exception();
            }
        }
    };
#ifdef __SANITIZE_THREAD__
    // ThreadSanitizer cannot see how the packaged TBB synchronises, so under it plain threads share the work.
    const auto every_other = [&](std::size_t first) {
        for (std::size_t index = first; index < count; index += 2) {
            guarded(index);
        }
    };
    std::thread helper(every_other, 1);
    every_other(0);
    helper.join();
#else
    // Isolated, a thread that waits for its bands does not start on another file, and memory stays bounded.
    tbb::this_task_arena::isolate([&] { tbb::parallel_for(std::size_t{0}, count, guarded); });
#endif

    if (failure) {
        std::rethrow_exception(failure);
    }
}

void for_each_chunk(std::size_t count, std::size_t chunk, const std::function<void(std::size_t, std::size_t)>& work) {
    parallel_for((count + chunk - 1) / chunk,
                 [&](std::size_t index) { work(index * chunk, std::min(count, (index + 1) * chunk)); });
}

void parallel_for_parts(const char* stage, std::size_t count, Progress& progress,
                        const std::function<void(std::size_t, Progress&)>& work) {
    progress.begin(stage, count);
    if (count == 1) {
        work(0, progress);
        return;
    }
    parallel_for(count, [&](std::size_t index) {
        Progress part = Progress::part_of(progress);
        work(index, part);
        progress.advance();
    });
}

std::future<void> run_in_background(std::function<void()> job) {
#ifdef __SANITIZE_THREAD__
    return std::async(std::launch::async, std::move(job));
#else
    // The pool grows by this many, so that a save never waits for a long search to end. Each job's parts still take
    // one thread for each core.
    constexpr int most_jobs = 8;
    static const int cores = tbb::info::default_concurrency();
    static const tbb::global_control room(tbb::global_control::max_allowed_parallelism, cores + most_jobs);
    static tbb::task_arena jobs(most_jobs, 0, tbb::task_arena::priority::high);
    const auto task = std::make_shared<std::packaged_task<void()>>(std::move(job));
    std::future<void> done = task->get_future();
    jobs.enqueue([task] { tbb::task_arena(cores).execute([&] { (*task)(); }); });
    return done;
#endif
}

int thread_count() {
    const std::size_t limit = tbb::global_control::active_value(tbb::global_control::max_allowed_parallelism);
    return std::min(static_cast<int>(limit), tbb::this_task_arena::max_concurrency());
}

void with_thread_limit(int threads, const std::function<void()>& work) {
    std::optional<tbb::global_control> limit;
    if (threads > 0) {
        limit.emplace(tbb::global_control::max_allowed_parallelism, threads);
    }
    work();
}

}  // namespace mipwright
