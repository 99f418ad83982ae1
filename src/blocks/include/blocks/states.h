#pragma once

#include "blocks/appearance.h"

namespace mipwright {

// Of a state until `settle_states` gives it a number.
inline constexpr StateNumber unnumbered_state = -1;

// Throws InputError past `most_states_of_a_block`.
void require_room_for_states(std::size_t count);

// Gives each new state the number that its key had in `before`, or else one never used. Notes those that have gone.
void settle_states(Appearance& appearance, const Appearance& before);

[[nodiscard]] std::optional<std::size_t> find_state_name(const Appearance& appearance, std::string_view name);
// In the order of the states.
[[nodiscard]] std::vector<std::string> values_of(const Appearance& appearance, std::size_t name);
[[nodiscard]] int values_in_common(const BlockState& one, const BlockState& other);
// The state that has that value, and as much else in common with `from` as any.
[[nodiscard]] const BlockState& nearest_state(const Appearance& appearance, const BlockState& from, std::size_t name,
                                              const std::string& value);

// Whether it says how a block stands, as "facing" does, and not what is painted on it, as "lit" does.
[[nodiscard]] bool is_about_placement(std::string_view name);
// Whether two states differ only in how the block stands.
[[nodiscard]] bool are_painted_alike(const Appearance& appearance, const BlockState& one, const BlockState& other);

// The functions below leave new states unnumbered, and throw InputError for a change that is refused.

// The states that are there get the first value, and are copied for each other one.
void add_state_name(Appearance& appearance, const std::string& name, const std::vector<std::string>& values);
// Keeps the first of the states that differ only in it.
void remove_state_name(Appearance& appearance, std::size_t name);
// A value that takes another's place in the list renames it, and numbers may all move by one step. Otherwise states
// come and go.
void change_state_name(Appearance& appearance, std::size_t name, const std::string& new_name,
                       const std::vector<std::string>& values);
// Adds "facing", and turns each state's shape to match.
void face_four_ways(Appearance& appearance);

// Reads a key such as "lit=true,facing=north", and throws InputError for anything else.
// Adds names as it meets them. The caller gives every state a value for each name in the end.
[[nodiscard]] std::vector<std::string> values_in_key(std::string_view key, std::vector<std::string>& names);

// "age_2" before "age_10".
[[nodiscard]] bool is_naturally_before(std::string_view first, std::string_view second);

}  // namespace mipwright
