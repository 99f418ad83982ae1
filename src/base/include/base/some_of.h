#pragma once

#include <fmt/format.h>

#include <algorithm>
#include <string>

namespace mipwright {

// The first few, for a message: "a, b, c and others".
template <typename Items>
[[nodiscard]] std::string some_of(const Items& items) {
    constexpr std::ptrdiff_t most = 8;
    const std::ptrdiff_t shown = std::min(most, std::ssize(items));
    return fmt::format("{}{}", fmt::join(items.begin(), std::next(items.begin(), shown), ", "),
                       shown < std::ssize(items) ? " and others" : "");
}

}  // namespace mipwright
