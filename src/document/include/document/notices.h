#pragma once

#include "base/error.h"

#include <chrono>
#include <unordered_set>

namespace mipwright {

struct Notice : Diagnostic {
    Path folder;  // Where files have been written, if that is the news.
    std::string words = text();
    std::chrono::steady_clock::time_point posted = std::chrono::steady_clock::now();
};

// Its text with a long list of names cut short, so that the remedy is not buried.
[[nodiscard]] std::string brief_text(Diagnostic diagnostic);

// What the user has yet to read, and a log of the warnings and errors. In each, the oldest comes first, and the same
// words stand only once.
class Notices {
public:
    void post(const Diagnostic& diagnostic);
    void post_all(const Diagnostics& diagnostics);
    // Good news, which goes by itself.
    void confirm(const std::string& words, const Path& folder = {});
    // Only in the log, for what a panel shows already.
    void record(const Diagnostics& diagnostics);
    // For work that is done again and again: posts what is new since `reported`, and withdraws what is mended.
    void renew(Diagnostics& reported, const Diagnostics& now);
    [[nodiscard]] auto error_poster() {
        return [this](const Diagnostic& error) { post(error); };
    }

    void dismiss(const std::string& words);
    void dismiss_all() { notices_.clear(); }
    // These reach the log too.
    void withdraw(const Diagnostics& diagnostics);
    void clear() { *this = {}; }

    [[nodiscard]] const std::vector<Notice>& all() const { return notices_; }
    [[nodiscard]] const std::vector<Notice>& log() const { return log_; }

private:
    std::vector<Notice> notices_;
    std::vector<Notice> log_;
    std::unordered_set<std::string> logged_;
};

}  // namespace mipwright
