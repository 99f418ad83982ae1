#pragma once

#include "base/json_text.h"

#include <string>
#include <vector>

namespace mipwright {

struct ModelChoice {
    std::string model;  // A resource name.
    int x_turns = 0;
    int y_turns = 0;
    bool locks_uvs = false;
    int weight = 1;
};

// A blockstates file.
struct BlockStates {
    std::vector<ModelChoice> plainest;  // The variants of the state that stands for the block.
    std::vector<std::string> models;    // Of every state.
    bool has_more_parts = false;

    // Throws for JSON that is not a blockstates file's.
    [[nodiscard]] static BlockStates of(const Json& json);
};

}  // namespace mipwright
