#pragma once

#include <nlohmann/json_fwd.hpp>

#include <algorithm>
#include <limits>
#include <string>

namespace mipwright {

using Json = nlohmann::ordered_json;

enum class JsonLayout {
    Short,
    Mergeable,  // Even a short list has a line for each entry, and stands too far from the next to share a conflict.
};

// An object with one line for each entry of its lists and objects, which keeps long tables short and diffs small.
// Throws InputError, quoting the entry, if it holds text that is not UTF-8.
[[nodiscard]] std::string json_text(const Json& object, JsonLayout layout = JsonLayout::Short);

// Without a comma before a closing bracket, and with one between two lines that lack it, as people and merges leave
// them. Every line keeps its number.
[[nodiscard]] std::string with_commas_mended(std::string_view text);

// Infinite for a number that no float holds. Throws for a value that is no number.
template <typename AnyJson>
[[nodiscard]] float float_of(const AnyJson& number) {
    const auto value = number.template get<double>();
    return value > -1e38 && value < 1e38 ? static_cast<float>(value) : std::numeric_limits<float>::infinity();
}

// The same for an integer.
template <typename Integer = int, typename AnyJson>
[[nodiscard]] Integer integer_of(const AnyJson& number) {
    constexpr double most = std::min(static_cast<double>(std::numeric_limits<Integer>::max()), 1e15);
    return static_cast<Integer>(std::clamp(number.template get<double>(), std::is_signed_v<Integer> ? -most : 0, most));
}

// The line that holds the byte at `offset`, from 1.
[[nodiscard]] std::ptrdiff_t line_at(std::string_view text, std::size_t offset);

// How deep the JSON and the XML that we read may nest. Code that copies or prints them would run out of stack.
inline constexpr int deepest_nesting = 64;
// Throws InputError past that.
void require_shallow(int depth);

inline constexpr std::size_t longest_json_list = std::size_t{1} << 20U;
// Throws InputError for text that nests too deep or has too long a list, before a parser spends memory on it.
void require_json_within_limits(std::string_view text);

}  // namespace mipwright
