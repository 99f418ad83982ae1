#include "base/text.h"

#include <fmt/core.h>

#include <charconv>

namespace mipwright {
namespace {

template <typename Number>
std::optional<Number> parse(std::string_view text) {
    if (text.starts_with('+') && !text.starts_with("+-")) {
        text.remove_prefix(1);
    }
    Number value{};
    const char* end = text.data() + text.size();
    const auto result = std::from_chars(text.data(), end, value);
    return result.ec == std::errc() && result.ptr == end ? std::optional(value) : std::nullopt;
}

}  // namespace

std::string lower_case(std::string_view text) {
    std::string lower(text);
    for (char& letter : lower) {
        if (letter >= 'A' && letter <= 'Z') {
            letter = static_cast<char>(letter - 'A' + 'a');
        }
    }
    return lower;
}

std::string trimmed(std::string_view text) {
    constexpr std::string_view spaces = " \t\r\n";
    const std::size_t first = text.find_first_not_of(spaces);
    if (first == std::string_view::npos) {
        return {};
    }
    return std::string(text.substr(first, text.find_last_not_of(spaces) - first + 1));
}

std::optional<int> parse_integer(std::string_view text) {
    return parse<int>(text);
}

std::optional<double> parse_number(std::string_view text) {
    return parse<double>(text);
}

std::string counted(std::size_t count, std::string_view noun) {
    return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string byte_count(std::size_t bytes) {
    constexpr std::size_t kib = 1024;
    if (bytes < kib) {
        return fmt::format("{} B", bytes);
    }
    double count = static_cast<double>(bytes) / kib;
    std::string_view prefixes = "KMG";
    for (; count >= 1000 && prefixes.size() > 1; count /= kib) {
        prefixes.remove_prefix(1);
    }
    return fmt::format("{:.1f} {}iB", count, prefixes.front());
}

}  // namespace mipwright
