#pragma once

#include "base/json_text.h"
#include "blocks/appearance.h"

namespace mipwright {

struct ModelChoice {
    std::string model;  // A resource name.
    int x_turns = 0;
    int y_turns = 0;
    bool locks_uvs = false;
    int weight = 1;
    int z_turns = 0;
};

// A blockstates file, with its conditions worked out.
struct StateFile {
    struct State {
        std::vector<std::string> values;
        std::vector<int> parts;
    };

    std::vector<std::vector<ModelChoice>> parts;  // Each draws one of its choices.
    std::vector<std::string> names;
    std::vector<State> states;  // The first is the block as one would first place it.
    bool is_multipart = false;

    // Throws for JSON that is not a blockstates file's, and InputError for too many states.
    [[nodiscard]] static StateFile of(const Json& json);
    [[nodiscard]] static StateFile of_model(const std::string& model) { return {{{{model}}}, {}, {{{}, {0}}}}; }
};

// The game keeps this in its code, so it is told from a block's name and its states.
[[nodiscard]] std::optional<Joins> joins_of(const std::string& block, const Appearance& appearance);

}  // namespace mipwright
