#pragma once

#include "blocks/appearance.h"

namespace mipwright {

// A state's part in joining. Beside its neighbours, a block takes the state of the same family with their mask.
struct JoinKey {
    int family = 0;
    int mask = -1;  // A bit for each of `join_directions`. -1 for a state that joining never chooses.

    bool operator==(const JoinKey&) const = default;
};

// Those for which the block has a state name, such as "north".
[[nodiscard]] std::vector<Direction> join_directions(const Appearance& appearance);
// For each state.
[[nodiscard]] std::vector<JoinKey> join_keys(const Appearance& appearance);

}  // namespace mipwright
