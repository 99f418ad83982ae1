#include "base/parallel.h"

#include <tbb/global_control.h>
#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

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

int thread_count() {
    const std::size_t limit = tbb::global_control::active_value(tbb::global_control::max_allowed_parallelism);
    return static_cast<int>(limit);
}

void with_thread_limit(int threads, const std::function<void()>& work) {
    std::optional<tbb::global_control> limit;
    if (threads > 0) {
        limit.emplace(tbb::global_control::max_allowed_parallelism, threads);
    }
    work();
}

}  // namespace mipwright
