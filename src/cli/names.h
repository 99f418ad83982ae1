#pragma once

#include "project/project.h"

// What the words of a command stand for in a project. Each throws InputError if there is no such thing.
namespace mipwright {

[[nodiscard]] CellId cell_named(const Project& project, const std::string& name);
[[nodiscard]] std::vector<BlockId> blocks_named(const Project& project, const std::vector<std::string>& names);
// The source need not exist on disk.
[[nodiscard]] int source_at(const Project& project, const Path& path);

}  // namespace mipwright
