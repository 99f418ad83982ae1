#include "document/notices.h"

#include <algorithm>
#include <utility>

namespace mipwright {
namespace {

Diagnostics without(Diagnostics these, const Diagnostics& those) {
    std::unordered_set<std::string> words;
    std::ranges::transform(those, std::inserter(words, words.end()), &Diagnostic::text);
    std::erase_if(these, [&](const Diagnostic& one) { return words.contains(one.text()); });
    return these;
}

}  // namespace

std::string brief_text(Diagnostic diagnostic) {
    constexpr std::size_t usual_length = 110;
    if (const std::size_t comma = diagnostic.cause.find(", ", usual_length);
        comma != std::string::npos && diagnostic.cause.size() > 2 * usual_length) {
        diagnostic.cause.replace(comma, std::string::npos, " …");
    }
    return diagnostic.text();
}

void Notices::post(const Diagnostic& diagnostic) {
    dismiss(diagnostic.text());
    notices_.push_back({diagnostic});
    if (diagnostic.severity != Severity::Note) {
        record({diagnostic});
    }
}

void Notices::confirm(const std::string& words, const Path& folder) {
    post(note({}, words));
    notices_.back().folder = folder;
}

void Notices::post_all(const Diagnostics& diagnostics) {
    // More would bury the rest.
    constexpr std::size_t most = 30;
    record(diagnostics);
    std::for_each_n(diagnostics.begin(), std::min(diagnostics.size(), most), error_poster());
}

void Notices::record(const Diagnostics& diagnostics) {
    for (const Diagnostic& diagnostic : diagnostics) {
        if (logged_.insert(diagnostic.text()).second) {
            log_.push_back({diagnostic});
        }
    }
}

void Notices::dismiss(const std::string& words) {
    std::erase_if(notices_, [&](const Notice& notice) { return notice.words == words; });
}

void Notices::withdraw(const Diagnostics& diagnostics) {
    for (const Diagnostic& diagnostic : diagnostics) {
        dismiss(diagnostic.text());
        logged_.erase(diagnostic.text());
    }
    if (log_.size() != logged_.size()) {
        std::erase_if(log_, [&](const Notice& notice) { return !logged_.contains(notice.words); });
    }
}

void Notices::renew(Diagnostics& reported, const Diagnostics& now) {
    withdraw(without(reported, now));
    post_all(without(now, std::exchange(reported, now)));
}

}  // namespace mipwright
