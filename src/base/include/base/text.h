#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

namespace mipwright {

template <typename Enum, std::size_t Count>
[[nodiscard]] constexpr std::string_view name_in(const std::array<std::string_view, Count>& names, Enum value) {
    return names.at(static_cast<std::size_t>(value));
}

// Only ASCII letters change.
[[nodiscard]] std::string lower_case(std::string_view text);
[[nodiscard]] std::string trimmed(std::string_view text);

// Empty unless the whole text is a number. The locale plays no part.
[[nodiscard]] std::optional<int> parse_integer(std::string_view text);
[[nodiscard]] std::optional<double> parse_number(std::string_view text);

// "1 block", "2 blocks".
[[nodiscard]] std::string counted(std::size_t count, std::string_view noun);

// "340 B", "1.3 KiB", "64.0 MiB".
[[nodiscard]] std::string byte_count(std::size_t bytes);

}  // namespace mipwright
