#pragma once

#include "base/json_text.h"
#include "platform/source_files.h"

#include <fmt/format.h>
#include <glm/glm.hpp>
#include <nlohmann/json.hpp>

namespace mipwright {

// Throws InputError unless it is a list of that many numbers.
template <int Count>
[[nodiscard]] glm::vec<Count, float> vector_of(const Json& json) {
    if (!json.is_array() || json.size() != Count || !std::ranges::all_of(json, &Json::is_number)) {
        throw InputError(fmt::format("{} is not a list of {} finite numbers", json.dump().substr(0, 60), Count));
    }
    glm::vec<Count, float> numbers;
    for (int index = 0; index < Count; ++index) {
        numbers[index] = float_of(json[index]);
    }
    return numbers;
}

// Gives a pack's JSON file to `take`. Comments, stray commas and numbers in quotes are read as they are meant. Any
// other mistake throws InputError, since leaving the file out would give the blocks other IDs.
void read_pack_json(const Path& file, SourceFiles& files, Diagnostics& warnings,
                    const std::function<void(const Json&)>& take);

}  // namespace mipwright
