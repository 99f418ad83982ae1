#pragma once

#include "base/error.h"

#include <algorithm>
#include <chrono>
#include <string>
#include <vector>

namespace mipwright {

struct Notice {
    enum class Kind { Done, Warning, Error };

    Kind kind = Kind::Error;
    std::string text;
    std::chrono::steady_clock::time_point posted = std::chrono::steady_clock::now();
};

// What the user has yet to read, oldest first. The same words stand only once.
class Notices {
public:
    void post(Notice::Kind kind, const std::string& text) {
        dismiss(text);
        notices_.push_back({kind, text});
    }

    // Nobody reads a thousand, and they would bury the rest.
    void post_all(Notice::Kind kind, const std::vector<std::string>& texts) {
        constexpr std::size_t most = 30;
        for (std::size_t index = 0; index < std::min(texts.size(), most); ++index) {
            post(kind, texts[index]);
        }
        if (texts.size() > most) {
            post(kind, std::to_string(texts.size() - most) + " more like these are not shown");
        }
    }

    [[nodiscard]] auto error_poster() {
        return [this](const std::string& text) { post(Notice::Kind::Error, text); };
    }

    void dismiss(const std::string& text) {
        std::erase_if(notices_, [&](const Notice& notice) { return notice.text == text; });
    }

    void dismiss_all() { notices_.clear(); }

    [[nodiscard]] const std::vector<Notice>& all() const { return notices_; }

private:
    std::vector<Notice> notices_;
};

}  // namespace mipwright
