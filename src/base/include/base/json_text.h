#pragma once

#include <nlohmann/json_fwd.hpp>

#include <string>

namespace mipwright {

using Json = nlohmann::ordered_json;

// An object with one line for each entry of its lists and objects, which keeps long tables short and diffs small.
// Throws InputError, quoting the entry, if it holds text that is not UTF-8.
[[nodiscard]] std::string json_text(const Json& object);

}  // namespace mipwright
