#include "blocks/joins.h"

#include "base/text.h"
#include "blocks/states.h"

namespace mipwright {
namespace {

// A wall's "up" is its post, which it has unless it runs straight.
bool has_a_post(const Appearance& appearance) {
    return find_state_name(appearance, "up") && find_state_name(appearance, "north") &&
           !find_state_name(appearance, "down");
}

}  // namespace

std::vector<Direction> join_directions(const Appearance& appearance) {
    std::vector<Direction> found;
    for (const Direction direction : directions) {
        if (find_state_name(appearance, name_in(direction_names, direction)) &&
            (direction != Direction::Up || !has_a_post(appearance))) {
            found.push_back(direction);
        }
    }
    return found;
}

std::vector<JoinKey> join_keys(const Appearance& appearance) {
    std::vector<std::size_t> arms;
    for (const Direction direction : join_directions(appearance)) {
        arms.push_back(*find_state_name(appearance, name_in(direction_names, direction)));
    }
    const std::size_t post =
        has_a_post(appearance) ? *find_state_name(appearance, "up") : appearance.state_names.size();
    std::map<std::vector<std::string_view>, int> families;
    std::vector<JoinKey> keys;
    for (const BlockState& state : appearance.states) {
        std::vector<std::string_view> rest(state.values.begin(), state.values.end());
        int mask = 0;
        bool is_chosen = true;
        for (std::size_t bit = 0; bit < arms.size(); ++bit) {
            const std::string_view value = std::exchange(rest[arms[bit]], "");
            const bool reaches = value == "true" || value == "low" || value == "side";
            is_chosen = is_chosen && (reaches || value == "false" || value == "none");
            mask |= reaches ? 1 << bit : 0;
        }
        if (post < rest.size()) {
            const bool is_straight = mask == 0b0011 || mask == 0b1100;
            const bool has_post = std::exchange(rest[post], "") == "true";
            is_chosen = is_chosen && has_post != is_straight;
        }
        keys.push_back({families.try_emplace(std::move(rest), families.size()).first->second, is_chosen ? mask : -1});
    }
    return keys;
}

}  // namespace mipwright
