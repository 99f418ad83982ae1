#include "document/notices.h"

#include <algorithm>

namespace mipwright {

void Notices::post(Notice::Kind kind, const std::string& text) {
    dismiss(text);
    notices_.push_back({kind, text});
    if (kind != Notice::Kind::Done) {
        record(kind, {text});
    }
}

void Notices::post_all(Notice::Kind kind, const std::vector<std::string>& texts) {
    // More would bury the rest.
    constexpr std::size_t most = 30;
    record(kind, texts);
    std::for_each_n(texts.begin(), std::min(texts.size(), most), [&](const std::string& text) { post(kind, text); });
}

void Notices::record(Notice::Kind kind, const std::vector<std::string>& texts) {
    for (const std::string& text : texts) {
        if (logged_.insert(text).second) {
            log_.push_back({kind, text});
        }
    }
}

void Notices::dismiss(const std::string& text) {
    std::erase_if(notices_, [&](const Notice& notice) { return notice.text == text; });
}

void Notices::withdraw(const std::string& text) {
    dismiss(text);
    if (logged_.erase(text) > 0) {
        std::erase_if(log_, [&](const Notice& notice) { return notice.text == text; });
    }
}

void Notices::renew(Notice::Kind kind, std::vector<std::string>& reported, const std::vector<std::string>& now) {
    std::unordered_set<std::string> old(reported.begin(), reported.end());
    std::vector<std::string> fresh;
    std::ranges::copy_if(now, std::back_inserter(fresh), [&](const std::string& text) { return old.erase(text) == 0; });
    for (const std::string& text : old) {
        withdraw(text);
    }
    post_all(kind, fresh);
    reported = now;
}

}  // namespace mipwright
