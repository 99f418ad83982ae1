#include "document/recovery.h"

#include "base/parallel.h"
#include "project/project_file.h"

#include <fmt/format.h>

#include <random>

namespace mipwright {
namespace {

Path lock_for(const Path& copy) {
    return Path(copy).replace_extension(".lock");
}

}  // namespace

Recovery::Recovery(const Path& folder)
    : copy_(folder / fmt::format("{:08x}{}", std::random_device{}(), project_extension)) {}

Recovery::~Recovery() {
    if (writing_.valid()) {
        writing_.wait();
    }
}

void Recovery::discard(const Path& copy) {
    if (copy.empty()) {
        return;
    }
    remove_file(copy);
    remove_file(lock_for(copy));
}

void Recovery::forget() {
    if (writing_.valid()) {
        std::exchange(writing_, {}).wait();
    }
    if (std::exchange(copied_, std::nullopt)) {
        discard(copy_);
    }
}

bool Recovery::follow(Document& document) {
    using namespace std::chrono_literals;
    if (writing_.valid() && writing_.wait_for(0s) != std::future_status::ready) {
        return true;
    }
    try {
        if (writing_.valid()) {
            writing_.get();
        }
    } catch (const std::exception& error) {
        if (!std::exchange(has_failed_, true)) {
            document.notices().post(diagnose(error).as_warning("unsaved work cannot be kept aside"));
        }
    }
    if (!document.has_unsaved_work()) {
        forget();
    }
    if (!document.has_unsaved_work() || copied_ == document.project()) {
        return false;
    }
    const auto now = std::chrono::steady_clock::now();
    if (now - last_write_ < 2s) {
        return true;
    }
    if (!copied_) {
        create_folders(copy_.parent_path());
        locks_.push_back(try_lock(lock_for(copy_)));
    }
    last_write_ = now;
    copied_ = document.project();
    writing_ = run_in_background([file = copy_, project = document.for_recovery()] { save_project(project, file); });
    return true;
}

std::optional<Path> Recovery::claim_abandoned() {
    std::multimap<std::int64_t, Path, std::greater<>> by_age;
    for (const Path& entry : is_folder(copy_.parent_path()) ? entries_of(copy_.parent_path()) : std::vector<Path>()) {
        if (has_project_extension(entry)) {
            by_age.emplace(stamp_of(entry).changed_nanoseconds, entry);
        }
    }
    for (const auto& [date, copy] : by_age) {
        if (locks_.emplace_back(try_lock(lock_for(copy)))) {
            return copy;
        }
    }
    return std::nullopt;
}

}  // namespace mipwright
