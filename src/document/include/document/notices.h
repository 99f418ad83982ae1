#pragma once

#include "base/error.h"

#include <algorithm>
#include <chrono>
#include <string>
#include <unordered_set>
#include <vector>

namespace mipwright {

struct Notice {
    enum class Kind { Done, Warning, Error };

    Kind kind = Kind::Error;
    std::string text;
    std::chrono::steady_clock::time_point posted = std::chrono::steady_clock::now();
};

// What the user has yet to read, and a log of the warnings and errors. In each, the oldest comes first, and the same
// words stand only once.
class Notices {
public:
    void post(Notice::Kind kind, const std::string& text);
    void post_all(Notice::Kind kind, const std::vector<std::string>& texts);
    // Only in the log, for what a panel shows already.
    void record(Notice::Kind kind, const std::vector<std::string>& texts);
    // For work that is done again and again: posts what is new since `reported`, and withdraws what is mended.
    void renew(Notice::Kind kind, std::vector<std::string>& reported, const std::vector<std::string>& now);
    [[nodiscard]] auto error_poster() {
        return [this](const std::string& text) { post(Notice::Kind::Error, text); };
    }

    void dismiss(const std::string& text);
    void dismiss_all() { notices_.clear(); }
    // These reach the log too.
    void withdraw(const std::string& text);
    void clear() { *this = {}; }

    [[nodiscard]] const std::vector<Notice>& all() const { return notices_; }
    [[nodiscard]] const std::vector<Notice>& log() const { return log_; }

private:
    std::vector<Notice> notices_;
    std::vector<Notice> log_;
    std::unordered_set<std::string> logged_;
};

}  // namespace mipwright
