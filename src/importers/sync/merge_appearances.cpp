#include "merge_appearances.h"

#include "blocks/states.h"

#include <algorithm>

namespace mipwright {
namespace {

template <typename Value>
void follow(const Value& base, Value& users, const Value& sources) {
    users = users == base ? sources : users;
}

// The face of `old` that a face of `now` takes the place of: the likest in cell, name and role.
std::size_t forerunner_of(const Variant& now, std::size_t face, const Variant& old) {
    const ShapeFace& named = now.shape->faces[face];
    const auto likeness = [&](const ShapeFace& other) {
        const bool has_the_cell = old.faces[&other - old.shape->faces.data()].cell == now.faces[face].cell;
        return std::tuple(other.name == named.name, has_the_cell, other.role == named.role,
                          other.role == FaceRole::Side);
    };
    return std::ranges::max_element(old.shape->faces, {}, likeness) - old.shape->faces.begin();
}

Variant merged_variant(const Variant& base, const Variant& users, const Variant& sources, const FaceRule& may_change) {
    const bool has_own_shape = users.shape != base.shape;
    const Variant was = has_own_shape ? base.with_shape(users.shape) : base;
    Variant result = has_own_shape ? sources.with_shape(users.shape) : sources;
    result.weight = users.weight != base.weight ? users.weight : sources.weight;
    for (std::size_t index = 0; index < result.faces.size(); ++index) {
        const std::size_t old = result.shape == was.shape ? index : forerunner_of(result, index, was);
        const Face is = std::exchange(result.faces[index], users.faces[old]);
        if (Face& face = result.faces[index]; may_change(face.cell, is.cell)) {
            follow(was.faces[old].cell, face.cell, is.cell);
            follow(was.faces[old].turns, face.turns, is.turns);
            follow(was.faces[old].flip, face.flip, is.flip);
            follow(was.faces[old].tint, face.tint, is.tint);
            follow(was.faces[old].shaded, face.shaded, is.shaded);
        }
    }
    return result;
}

std::vector<Variant> merged_variants(const std::vector<Variant>& base, std::vector<Variant> users,
                                     const std::vector<Variant>& sources, const FaceRule& may_change) {
    const std::size_t shared = std::min({base.size(), users.size(), sources.size()});
    if (users.size() == base.size()) {
        users.resize(shared);
        users.insert(users.end(), sources.begin() + static_cast<std::ptrdiff_t>(shared), sources.end());
    }
    for (std::size_t index = 0; index < shared; ++index) {
        users[index] = merged_variant(base[index], users[index], sources[index], may_change);
    }
    return users;
}

// Finds the state of one design that stands for a state of another: the first to agree in the names that both have.
class StateMatcher {
public:
    StateMatcher(const Appearance& from, const Appearance& to) {
        std::vector<std::size_t> theirs;
        for (std::size_t name = 0; name < from.state_names.size(); ++name) {
            if (const std::optional<std::size_t> twin = find_state_name(to, from.state_names[name])) {
                shared_.push_back(name);
                theirs.push_back(*twin);
            }
        }
        for (const BlockState& state : to.states) {
            states_.emplace(values_at(state, theirs), &state);
        }
    }

    [[nodiscard]] const BlockState* operator()(const BlockState& state) const {
        const auto found = states_.find(values_at(state, shared_));
        return found != states_.end() ? found->second : nullptr;
    }

private:
    static std::vector<std::string_view> values_at(const BlockState& state, const std::vector<std::size_t>& names) {
        std::vector<std::string_view> values;
        std::ranges::transform(names, std::back_inserter(values),
                               [&](std::size_t name) { return std::string_view(state.values[name]); });
        return values;
    }

    std::vector<std::size_t> shared_;
    std::map<std::vector<std::string_view>, const BlockState*> states_;
};

// The user has made states of their own, so only the looks follow the source.
std::vector<BlockState> users_states(const Appearance& base, const Appearance& users, const Appearance& sources,
                                     const FaceRule& may_change) {
    const StateMatcher in_base(users, base);
    const StateMatcher in_source(users, sources);
    std::vector<BlockState> states = users.states;
    for (BlockState& state : states) {
        if (in_base(state) != nullptr && in_source(state) != nullptr) {
            state.variants =
                merged_variants(in_base(state)->variants, state.variants, in_source(state)->variants, may_change);
        }
    }
    return states;
}

// For each of the user's states, the source's that keeps its number: one that looks as it did, or else the one whose
// new names have the values of the source's first state.
std::map<const BlockState*, const BlockState*> heirs_of(const Appearance& sources, const StateMatcher& in_base,
                                                        const StateMatcher& in_users) {
    const auto claim_of = [&](const BlockState& state) {
        const BlockState* was = in_base(state);
        return std::pair(was != nullptr && was->variants == state.variants,
                         values_in_common(state, sources.states.front()));
    };
    std::map<const BlockState*, const BlockState*> heirs;
    for (const BlockState& state : sources.states) {
        const BlockState*& heir = heirs[in_users(state)];
        heir = heir == nullptr || claim_of(state) > claim_of(*heir) ? &state : heir;
    }
    return heirs;
}

// A state that the user added, under the source's names. Those that are new take the values of its first state.
BlockState under_names_of(const Appearance& sources, const Appearance& users, const BlockState& own) {
    BlockState state{own.number, sources.states.front().values, own.variants};
    for (std::size_t name = 0; name < state.values.size(); ++name) {
        if (const std::optional<std::size_t> twin = find_state_name(users, sources.state_names[name])) {
            state.values[name] = own.values[*twin];
        }
    }
    return state;
}

std::vector<BlockState> sources_states(const Appearance& base, const Appearance& users, const Appearance& sources,
                                       const FaceRule& may_change) {
    const StateMatcher in_base(sources, base);
    const StateMatcher in_users(sources, users);
    const std::map<const BlockState*, const BlockState*> heirs = heirs_of(sources, in_base, in_users);
    std::vector<BlockState> states;
    for (const BlockState& state : sources.states) {
        const BlockState* was = in_base(state);
        const BlockState* own = in_users(state);
        if (own == nullptr && was == nullptr) {
            states.push_back({unnumbered_state, state.values, state.variants});
        } else if (own != nullptr) {
            states.push_back(
                {heirs.at(own) == &state ? own->number : unnumbered_state, state.values,
                 merged_variants((was != nullptr ? *was : state).variants, own->variants, state.variants, may_change)});
        }
    }
    const StateMatcher users_in_base(users, base);
    const StateMatcher users_in_source(users, sources);
    std::set<std::vector<std::string>> kept;
    for (const BlockState& own : users.states) {
        if (users_in_base(own) == nullptr && users_in_source(own) == nullptr &&
            kept.insert(under_names_of(sources, users, own).values).second) {
            states.push_back(under_names_of(sources, users, own));
        }
    }
    return states;
}

void follow_properties(const Appearance& base, Appearance& users, const Appearance& sources) {
    const auto value_in = [](const Appearance& appearance, const std::string& name) {
        return appearance.properties.contains(name) ? std::optional(appearance.properties.at(name)) : std::nullopt;
    };
    for (const Appearance* appearance : {&base, &sources}) {
        for (const auto& [name, value] : appearance->properties) {
            if (value_in(users, name) == value_in(base, name)) {
                users.properties.erase(name);
                if (sources.properties.contains(name)) {
                    users.properties[name] = sources.properties.at(name);
                }
            }
        }
    }
}

}  // namespace

Appearance merged_appearance(const Appearance& base, const Appearance& users, const Appearance& sources,
                             const FaceRule& may_change) {
    Appearance result = users;
    std::vector<BlockState> states = std::ranges::is_permutation(users.state_names, base.state_names)
                                         ? sources_states(base, users, sources, may_change)
                                         : std::vector<BlockState>();
    result.state_names = states.empty() ? users.state_names : sources.state_names;
    result.states = states.empty() ? users_states(base, users, sources, may_change) : std::move(states);
    settle_states(result, users);
    follow(base.joins, result.joins, sources.joins);
    follow(base.alpha_mode, result.alpha_mode, sources.alpha_mode);
    follow_properties(base, result, sources);
    return result;
}

}  // namespace mipwright
