#include "pack_states.h"

#include "pack_models.h"

#include <algorithm>
#include <limits>
#include <nlohmann/json.hpp>

namespace mipwright {
namespace {

std::vector<ModelChoice> choices_in(const Json& state) {
    std::vector<ModelChoice> choices;
    for (const Json& json : state.is_array() ? state : Json::array({state})) {
        std::string model = resource_name(json.at("model").get<std::string>());
        // Old packs leave the folder out.
        if (model.find('/') == std::string::npos) {
            model.insert(model.find(':') + 1, "block/");
        }
        const auto turns = [&](const char* axis) { return (json.value(axis, 0) / 90 % 4 + 4) % 4; };
        choices.push_back({model, turns("x"), turns("y"), json.value("uvlock", false),
                           std::clamp(json.value("weight", 1), 1, greatest_weight)});
    }
    return choices;
}

// How far a state is from the block as one first places it.
int oddness_of(const std::string& conditions, const std::vector<ModelChoice>& choices) {
    int oddness = choices.empty() ? 100 : (choices.front().x_turns + choices.front().y_turns > 0 ? 1 : 0);
    for (const char* sign : {"=true", "=top", "=double", "=inner", "=outer", "=upper"}) {
        oddness += conditions.find(sign) != std::string::npos ? 2 : 0;
    }
    return oddness;
}

}  // namespace

BlockStates BlockStates::of(const Json& json) {
    BlockStates states;
    int least = std::numeric_limits<int>::max();
    const auto weigh = [&](const std::string& conditions, const Json& state) {
        const std::vector<ModelChoice> choices = choices_in(state);
        for (const ModelChoice& choice : choices) {
            states.models.push_back(choice.model);
        }
        if (const int oddness = oddness_of(conditions, choices); oddness < least) {
            least = oddness;
            states.plainest = choices;
        }
    };
    const Json variants = json.value("variants", Json::object());
    for (const auto& state : variants.items()) {
        weigh(state.key(), state.value());
    }
    const Json parts = json.value("multipart", Json::array());
    for (const Json& part : parts) {
        weigh(part.contains("when") ? "=true" : "", part.at("apply"));
    }
    states.has_more_parts = parts.size() > 1;
    return states;
}

}  // namespace mipwright
