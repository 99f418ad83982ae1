#include "base/parallel.h"

#include <tbb/global_control.h>
#include <tbb/parallel_for.h>

#include <atomic>
#include <exception>
#include <mutex>
#include <optional>

namespace mipwright {

void parallel_for(std::size_t count, const std::function<void(std::size_t)>& work) {
    if (count == 1) {
        work(0);
        return;
    }
    std::mutex mutex;
    std::exception_ptr failure;
    std::atomic<std::size_t> failed_index = count;
    tbb::parallel_for(std::size_t{0}, count, [&](std::size_t index) {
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
    });
    if (failure) {
        std::rethrow_exception(failure);
    }
}

void with_thread_limit(int threads, const std::function<void()>& work) {
    std::optional<tbb::global_control> limit;
    if (threads > 0) {
        limit.emplace(tbb::global_control::max_allowed_parallelism, threads);
    }
    work();
}

}  // namespace mipwright
