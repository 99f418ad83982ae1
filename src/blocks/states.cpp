#include "blocks/states.h"

#include "base/error.h"
#include "base/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace mipwright {
namespace {

void require_plain_words(const std::string& name, const std::vector<std::string>& values) {
    std::set<std::string> seen;
    for (const std::string& value : values) {
        if (name.empty() || value.empty() || (name + value).find_first_of("=,") != std::string::npos ||
            !seen.insert(value).second) {
            throw InputError({}, "a state needs a name and values that differ, with no = or comma in them",
                             "write it like lit = false, true");
        }
    }
    if (values.empty()) {
        throw InputError({}, fmt::format("\"{}\" needs values", name), "write it like lit = false, true");
    }
}

void require_new_name(const Appearance& appearance, const std::string& name) {
    if (find_state_name(appearance, name)) {
        throw InputError(fmt::format("the block has \"{}\" already", name));
    }
}

bool is_a_renaming(const std::vector<std::string>& old, const std::vector<std::string>& values) {
    const auto stays_or_is_new = [&](const std::string& was, const std::string& is) {
        return was == is || std::ranges::count(old, is) == 0;
    };
    const auto step_between = [](const std::string& was, const std::string& is) {
        return parse_integer(was) && parse_integer(is)
                   ? std::optional(std::int64_t{*parse_integer(is)} - *parse_integer(was))
                   : std::nullopt;
    };
    const auto moves_alike = [&](const std::string& was, const std::string& is) {
        return step_between(was, is) && step_between(was, is) == step_between(old.front(), values.front());
    };
    return std::ranges::equal(old, values, stays_or_is_new) || std::ranges::equal(old, values, moves_alike);
}

// Copies the states that have the value `like`.
void add_values(Appearance& appearance, std::size_t name, const std::string& like,
                std::span<const std::string> values) {
    std::vector<BlockState> patterns;
    std::ranges::copy_if(appearance.states, std::back_inserter(patterns),
                         [&](const BlockState& state) { return state.values[name] == like; });
    require_room_for_states(appearance.states.size() + patterns.size() * values.size());
    for (const std::string& value : values) {
        for (BlockState state : patterns) {
            state.number = unnumbered_state;
            state.values[name] = value;
            appearance.states.push_back(std::move(state));
        }
    }
}

std::vector<std::pair<std::string, std::string>> parse_state_key(std::string_view key) {
    std::vector<std::pair<std::string, std::string>> pairs;
    while (!key.empty()) {
        const std::string_view pair = key.substr(0, key.find(','));
        const std::size_t sign = pair.find('=');
        if (sign == 0 || sign == std::string_view::npos || sign != pair.rfind('=') || sign + 1 == pair.size()) {
            throw InputError(fmt::format("\"{}\" is not a state's name and value, such as facing=north", pair));
        }
        pairs.emplace_back(trimmed(pair.substr(0, sign)), trimmed(pair.substr(sign + 1)));
        key.remove_prefix(std::min(pair.size() + 1, key.size()));
    }
    return pairs;
}

}  // namespace

void require_room_for_states(std::size_t count) {
    if (count > most_states_of_a_block) {
        throw InputError({}, fmt::format("the block is over the limit of {} states", most_states_of_a_block),
                         "split it into several blocks");
    }
}

void settle_states(Appearance& appearance, const Appearance& before) {
    std::map<StateNumber, std::string> free = before.former_states;
    for (const BlockState& state : before.states) {
        free[state.number] = before.key_of(state);
    }
    StateNumber next = free.empty() ? 0 : free.rbegin()->first + 1;
    for (const BlockState& state : appearance.states) {
        free.erase(state.number);
        next = std::max(next, state.number + 1);
    }
    std::map<std::string, StateNumber> by_key;
    for (const auto& [number, key] : free) {
        by_key[key] = number;
    }
    for (BlockState& state : appearance.states) {
        if (state.number == unnumbered_state) {
            const auto known =
                by_key.empty() ? decltype(by_key)::node_type() : by_key.extract(appearance.key_of(state));
            state.number = known ? known.mapped() : next++;
            free.erase(state.number);
        }
    }
    std::ranges::sort(appearance.states, {}, &BlockState::number);
    appearance.former_states = std::move(free);
}

std::optional<std::size_t> find_state_name(const Appearance& appearance, std::string_view name) {
    const auto found = std::ranges::find(appearance.state_names, name);
    return found != appearance.state_names.end() ? std::optional<std::size_t>(found - appearance.state_names.begin())
                                                 : std::nullopt;
}

std::vector<std::string> values_of(const Appearance& appearance, std::size_t name) {
    std::vector<std::string> values;
    std::set<std::string_view> seen{""};
    for (const BlockState& state : appearance.states) {
        if (seen.insert(state.values[name]).second) {
            values.push_back(state.values[name]);
        }
    }
    return values;
}

int values_in_common(const BlockState& one, const BlockState& other) {
    int count = 0;
    for (std::size_t name = 0; name < one.values.size(); ++name) {
        count += one.values[name] == other.values[name] ? 1 : 0;
    }
    return count;
}

const BlockState& nearest_state(const Appearance& appearance, const BlockState& from, std::size_t name,
                                const std::string& value) {
    return *std::ranges::max_element(appearance.states, {}, [&](const BlockState& state) {
        return std::pair(state.values[name] == value, values_in_common(state, from));
    });
}

bool is_about_placement(std::string_view name) {
    constexpr std::array<std::string_view, 10> names{"facing", "axis", "half",   "hinge", "open",
                                                     "shape",  "type", "layers", "face",  "rotation"};
    return direction_named(name) || std::ranges::count(names, name) > 0;
}

bool are_painted_alike(const Appearance& appearance, const BlockState& one, const BlockState& other) {
    for (std::size_t name = 0; name < appearance.state_names.size(); ++name) {
        if (one.values[name] != other.values[name] && !is_about_placement(appearance.state_names[name])) {
            return false;
        }
    }
    return true;
}

void add_state_name(Appearance& appearance, const std::string& name, const std::vector<std::string>& values) {
    require_plain_words(name, values);
    require_new_name(appearance, name);
    appearance.state_names.push_back(name);
    for (BlockState& state : appearance.states) {
        state.values.push_back(values.front());
    }
    add_values(appearance, appearance.state_names.size() - 1, values.front(), std::span(values).subspan(1));
}

void remove_state_name(Appearance& appearance, std::size_t name) {
    const auto at = static_cast<std::ptrdiff_t>(name);
    appearance.state_names.erase(appearance.state_names.begin() + at);
    std::set<std::vector<std::string>> seen;
    for (BlockState& state : std::exchange(appearance.states, {})) {
        state.values.erase(state.values.begin() + at);
        if (seen.insert(state.values).second) {
            appearance.states.push_back(std::move(state));
        }
    }
}

void change_state_name(Appearance& appearance, std::size_t name, const std::string& new_name,
                       const std::vector<std::string>& values) {
    require_plain_words(new_name, values);
    if (new_name != appearance.state_names[name]) {
        require_new_name(appearance, new_name);
    }
    appearance.state_names[name] = new_name;
    const auto only_in = [](std::vector<std::string> one, const std::vector<std::string>& other) {
        const std::set<std::string> others(other.begin(), other.end());
        std::erase_if(one, [&](const std::string& value) { return others.contains(value); });
        return one;
    };
    const std::vector<std::string> old = values_of(appearance, name);
    const std::vector<std::string> come = only_in(values, old);
    const std::vector<std::string> gone = only_in(old, values);
    if (!is_a_renaming(old, values)) {
        add_values(appearance, name, old.empty() ? "" : old.back(), come);
        std::erase_if(appearance.states,
                      [&](const BlockState& state) { return std::ranges::count(gone, state.values[name]) > 0; });
        return;
    }
    for (BlockState& state : appearance.states) {
        if (const auto renamed = std::ranges::find(old, state.values[name]); renamed != old.end()) {
            state.values[name] = values[renamed - old.begin()];
        }
    }
}

void face_four_ways(Appearance& appearance) {
    const std::vector<std::string> ways{"north", "east", "south", "west"};
    add_state_name(appearance, "facing", ways);
    ShapeMaker shapes;
    for (BlockState& state : appearance.states) {
        const auto turns = static_cast<int>(std::ranges::find(ways, state.values.back()) - ways.begin());
        for (Variant& variant : state.variants) {
            std::vector<ShapePart> parts = variant.shape->parts;
            for (ShapePart& part : parts) {
                if (part.z_turns != 0) {
                    throw InputError("a shape that is turned about Z cannot be made to face four ways");
                }
                part.y_turns = (part.y_turns + turns) % 4;
            }
            variant.shape = shapes.shape_of(parts);
        }
    }
}

std::vector<std::string> values_in_key(std::string_view key, std::vector<std::string>& names) {
    constexpr std::size_t most_names = 64;
    std::vector<std::string> values(names.size());
    for (auto& [name, value] : parse_state_key(key)) {
        const auto index = static_cast<std::size_t>(std::ranges::find(names, name) - names.begin());
        if (index == most_names) {
            throw InputError(fmt::format("the block is over the limit of {} names of states", most_names));
        }
        if (index == names.size()) {
            names.push_back(name);
            values.emplace_back();
        }
        values[index] = std::move(value);
    }
    return values;
}

bool is_naturally_before(std::string_view first, std::string_view second) {
    const auto take_run = [](std::string_view& text) {
        const std::size_t digits = std::min(text.find_first_not_of("0123456789"), text.size());
        const std::string_view run = text.substr(0, std::max<std::size_t>(digits, 1));
        text.remove_prefix(run.size());
        return std::tuple(digits > 0 ? '0' : run.front(), digits, run);
    };
    while (!first.empty() && !second.empty()) {
        if (const auto one = take_run(first), other = take_run(second); one != other) {
            return one < other;
        }
    }
    return !second.empty();
}

}  // namespace mipwright
