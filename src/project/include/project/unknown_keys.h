#pragma once

#include <map>
#include <string>

namespace mipwright {

// What a later version or another tool has put into a project file, kept for the next save: JSON text, by a JSON
// pointer from the entry that it was in.
using UnknownKeys = std::map<std::string, std::string>;

}  // namespace mipwright
