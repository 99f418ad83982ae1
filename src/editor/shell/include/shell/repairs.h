#pragma once

#include "shell/file_commands.h"

#include <set>

namespace mipwright {

// What a crash, a conflict, a changed file or a moved one calls for.
class Repairs {
public:
    explicit Repairs(FileCommands& files) : files_(files) {}

    void offer_recovery(const Path& copy);
    void draw_banners(Frame& frame);

    // The copy that was last recovered, for whoever keeps the copies to take.
    Path recovered_copy;

private:
    FileCommands& files_;
    std::set<std::string> dismissed_;
};

}  // namespace mipwright
