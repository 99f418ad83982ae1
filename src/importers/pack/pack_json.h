#pragma once

#include "base/json_text.h"
#include "platform/source_files.h"

#include <nlohmann/json.hpp>

namespace mipwright {

// Gives a pack's JSON file to `take`. Comments, stray commas and numbers in quotes are read as they are meant. Any
// other mistake throws InputError, since leaving the file out would give the blocks other IDs.
void read_pack_json(const Path& file, SourceFiles& files, Diagnostics& warnings,
                    const std::function<void(const Json&)>& take);

}  // namespace mipwright
