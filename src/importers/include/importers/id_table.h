#pragma once

#include "project/project.h"

namespace mipwright {

struct AppliedIds {
    Project project;
    int renumbered = 0;
    int created = 0;
    int unchanged = 0;
    Diagnostics warnings;
    std::vector<std::string> changes;  // A line for each block that differs.

    [[nodiscard]] std::string summary() const;
};

// Gives blocks the IDs in a game's table, as a spreadsheet saves it. Throws InputError, naming the rows, unless all
// of them apply. With `makes_room`, blocks that have no row and hold a wanted ID get new ones.
[[nodiscard]] AppliedIds with_id_table(const Project& project, std::string_view text, bool makes_room);

}  // namespace mipwright
