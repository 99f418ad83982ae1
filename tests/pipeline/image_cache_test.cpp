#include "base/parallel.h"
#include "pipeline/image_cache.h"
#include "support.h"

#include <catch2/catch.hpp>

#include <atomic>
#include <thread>

using namespace mipwright;
using namespace mipwright::testing;

TEST_CASE("jobs run side by side and those that ask for one image get one decoding of it") {
    const TempFolder folder;
    Random random(3);
    write_png(folder / "a.png", noise({1024, 1024}, random));
    ImageCache images;
    constexpr int job_count = 6;
    std::atomic<int> started = 0;
    std::vector<std::shared_ptr<const TextureLayers>> loaded(job_count);
    std::vector<std::future<void>> jobs;
    jobs.reserve(job_count);
    for (auto& result : loaded) {
        jobs.push_back(run_in_background([&] {
            for (++started; started < job_count;) {
                std::this_thread::yield();
            }
            Progress progress;
            result = images.load_layers(folder / "a.png", progress);
        }));
    }
    std::ranges::for_each(jobs, &std::future<void>::get);
    REQUIRE(loaded.front());
    CHECK(std::ranges::count(loaded, loaded.front()) == job_count);
}

TEST_CASE("a load that fails does not hold up the next") {
    const TempFolder folder;
    write_text(folder / "a.png", "no image");
    ImageCache images;
    Progress progress;
    CHECK_THROWS_AS(images.load_layers(folder / "a.png", progress), InputError);
    write_png(folder / "a.png", flat({2, 3}, red));
    CHECK(images.load_layers(folder / "a.png", progress)->first().size() == Size{2, 3});
}
