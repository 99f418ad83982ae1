#pragma once

#include "document/document.h"

#include <chrono>
#include <future>

namespace mipwright {

// Keeps a copy of unsaved work aside, and finds the copies of editors that ended without warning.
class Recovery {
public:
    explicit Recovery(const Path& folder);
    Recovery(const Recovery&) = delete;
    Recovery& operator=(const Recovery&) = delete;
    ~Recovery();

    // Call it after any change. Returns whether work is still waiting to be copied.
    bool follow(Document& document);
    // For an editor that the user has closed.
    void forget();

    // The newest. No other editor gets it while this one lives.
    [[nodiscard]] std::optional<Path> claim_abandoned();
    static void discard(const Path& copy);

private:
    Path copy_;
    std::vector<std::shared_ptr<void>> locks_;
    std::optional<Project> copied_;
    std::chrono::steady_clock::time_point last_write_;
    std::future<void> writing_;
    bool has_failed_ = false;
};

}  // namespace mipwright
