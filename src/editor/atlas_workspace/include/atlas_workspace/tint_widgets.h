#pragma once

#include "panels/frame.h"

namespace mipwright {

// A labelled row with a colour's digits and a picker. Returns whether it changed.
bool tint_row(std::string_view label, std::string_view tip, Tint& tint, float room_after = 0);

// Every tint that the project's blocks have, each to be changed for all of them at once.
class TintPalette {
public:
    void draw(Frame& frame);

private:
    struct Use {
        Tint tint;
        std::vector<BlockId> blocks;
    };
    void gather(const Project& project);

    std::vector<Use> uses_;
    Shared<std::vector<Block>> blocks_;
    Shared<std::vector<Cell>> cells_;
};

}  // namespace mipwright
