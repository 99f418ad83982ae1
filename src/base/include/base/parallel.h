#pragma once

#include "base/progress.h"

#include <cstddef>
#include <functional>
#include <future>

namespace mipwright {

// Calls `work` for each index below `count` on the shared pool, with the caller's help, so calls may nest.
// If several throw, the lowest index wins: the error does not depend on timing.
void parallel_for(std::size_t count, const std::function<void(std::size_t)>& work);

// Calls `work(first, end)` in that way, on runs of `chunk` indices. The last may be shorter.
void for_each_chunk(std::size_t count, std::size_t chunk, const std::function<void(std::size_t, std::size_t)>& work);

// As `parallel_for`, counting finished parts as the progress of `stage`. A lone part reports its own stages.
void parallel_for_parts(const char* stage, std::size_t count, Progress& progress,
                        const std::function<void(std::size_t, Progress&)>& work);

// Starts a job on the pool, beside the work that is there. Past a few at once, jobs wait for their turn.
[[nodiscard]] std::future<void> run_in_background(std::function<void()> job);

// How many threads the pool may use now.
[[nodiscard]] int thread_count();

// Runs `work` with at most `threads` threads in the pool. 0 means one for each core.
void with_thread_limit(int threads, const std::function<void()>& work);

}  // namespace mipwright
