#pragma once

#include <nlohmann/json_fwd.hpp>

#include <string>

namespace mipwright {

using Json = nlohmann::ordered_json;

// An object with one line for each entry of its lists and objects, which keeps long tables short and diffs small.
// Throws InputError, quoting the entry, if it holds text that is not UTF-8.
[[nodiscard]] std::string json_text(const Json& object);

// How deep the JSON and the XML that we read may nest. Code that copies or prints them would run out of stack.
inline constexpr int deepest_nesting = 64;
// Throws InputError past that.
void require_shallow(int depth);

inline constexpr std::size_t longest_json_list = std::size_t{1} << 20U;
// Throws InputError for text that nests too deep or has too long a list, before a parser spends memory on it.
void require_json_within_limits(std::string_view text);

}  // namespace mipwright
