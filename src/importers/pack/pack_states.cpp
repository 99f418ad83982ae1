#include "pack_states.h"

#include "base/text.h"
#include "blocks/joins.h"
#include "blocks/states.h"
#include "pack_models.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>

namespace mipwright {
namespace {

constexpr std::size_t most_parts = 1024;
constexpr std::size_t most_terms = 16384;

std::vector<ModelChoice> choices_in(const Json& state) {
    std::vector<ModelChoice> choices;
    for (const Json& json : state.is_array() ? state : Json::array({state})) {
        choices.push_back({resource_name(json.at("model").get<std::string>()), quarter_turns_at(json, "x"),
                           quarter_turns_at(json, "y"), json.value("uvlock", false),
                           static_cast<int>(std::clamp<double>(json.value("weight", 1.0), 1, greatest_weight)),
                           quarter_turns_at(json, "z")});
    }
    if (choices.size() > most_parts) {
        throw InputError(fmt::format("a state is over the limit of {} models to choose from", most_parts));
    }
    return choices;
}

struct Condition {
    enum class Kind { All, Any, OneOf, NoneOf };

    Kind kind = Kind::All;
    std::vector<Condition> terms;
    std::size_t name = 0;
    std::vector<std::string> values;

    [[nodiscard]] bool holds(const std::vector<std::string>& state) const {
        const auto term_holds = [&](const Condition& term) { return term.holds(state); };
        if (kind == Kind::All || kind == Kind::Any) {
            return kind == Kind::All ? std::ranges::all_of(terms, term_holds) : std::ranges::any_of(terms, term_holds);
        }
        return (std::ranges::count(values, state[name]) > 0) == (kind == Kind::OneOf);
    }
};

class MultipartReader {
public:
    StateFile read(const Json& parts) {
        if (parts.size() > most_parts) {
            throw InputError(fmt::format("the block is over the limit of {} parts", most_parts));
        }
        for (const Json& part : parts) {
            file_.parts.push_back(choices_in(part.at("apply")));
            conditions_.push_back(part.contains("when") ? condition_of(part["when"]) : Condition());
        }
        std::vector<std::vector<std::string>> combinations{{}};
        for (std::size_t name = 0; name < values_.size(); ++name) {
            const std::vector<std::string> values = all_values_of(name);
            require_room_for_states(combinations.size() * values.size());
            for (const std::vector<std::string>& start : std::exchange(combinations, {})) {
                for (const std::string& value : values) {
                    combinations.emplace_back(start).push_back(value);
                }
            }
        }
        for (const std::vector<std::string>& values : combinations) {
            file_.states.push_back({values, parts_of(values)});
        }
        return std::move(file_);
    }

private:
    Condition term_of(const std::string& name, const Json& json) {
        std::string text = json.is_string() ? json.get<std::string>() : json.dump();
        Condition term{text.starts_with('!') ? Condition::Kind::NoneOf : Condition::Kind::OneOf};
        std::istringstream choices(text.erase(0, text.starts_with('!') ? 1 : 0));
        for (std::string value; std::getline(choices, value, '|');) {
            const std::vector<std::string> state = values_in_key(fmt::format("{}={}", name, value), file_.names);
            term.name = std::ranges::find(file_.names, trimmed(name)) - file_.names.begin();
            values_.resize(file_.names.size());
            values_.at(term.name).insert(term.values.emplace_back(state.at(term.name)));
            if (++terms_ > most_terms) {
                throw InputError(fmt::format("the block is over the limit of {} conditions", most_terms));
            }
        }
        if (term.values.empty()) {
            throw InputError(fmt::format("the condition on \"{}\" names no value", name));
        }
        return term;
    }

    Condition condition_of(const Json& json) {
        Condition all;
        for (const auto& [key, value] : json.get_ref<const Json::object_t&>()) {
            if (!value.is_array() || (key != "OR" && key != "AND")) {
                all.terms.push_back(term_of(key, value));
                continue;
            }
            Condition group{key == "OR" ? Condition::Kind::Any : Condition::Kind::All};
            for (const Json& term : value) {
                group.terms.push_back(condition_of(term));
            }
            all.terms.push_back(std::move(group));
        }
        return all;
    }

    [[nodiscard]] std::vector<int> parts_of(const std::vector<std::string>& values) const {
        std::vector<int> parts;
        for (int part = 0; part < std::ssize(conditions_); ++part) {
            if (conditions_[part].holds(values)) {
                parts.push_back(part);
            }
        }
        return parts;
    }

    // A file need not name the value for which it adds nothing, such as a fence's "false" or a carpet's "none".
    [[nodiscard]] std::vector<std::string> all_values_of(std::size_t name) const {
        std::set<std::string> values = values_[name];
        if (values.contains("true") || values.contains("false")) {
            values.insert({"false", "true"});
        } else if (direction_named(file_.names[name]) || !is_about_placement(file_.names[name])) {
            std::vector<std::string> without;
            std::ranges::transform(values_, std::back_inserter(without),
                                   [](const auto& named) { return *named.begin(); });
            without[name] = parse_integer(without[name]) ? "0" : "none";
            if (direction_named(file_.names[name]) || !parts_of(without).empty()) {
                values.insert(without[name]);
            }
        }
        return {values.begin(), values.end()};
    }

    StateFile file_{.is_multipart = true};
    std::vector<Condition> conditions_;
    std::vector<std::set<std::string>> values_;  // Those that the conditions give each name.
    std::size_t terms_ = 0;
};

StateFile read_variants(const Json& variants) {
    require_room_for_states(variants.size());
    StateFile file;
    for (const auto& [key, state] : variants.get_ref<const Json::object_t&>()) {
        // Old packs have a model for the item here, and call their one state "normal".
        if (key != "inventory") {
            file.parts.push_back(choices_in(state));
            file.states.push_back({values_in_key(key.find('=') != std::string::npos ? key : "", file.names),
                                   {static_cast<int>(file.states.size())}});
        }
    }
    for (StateFile::State& state : file.states) {
        state.values.resize(file.names.size());
    }
    return file;
}

// How far a state is from the block as one first places it.
int oddness_of(const StateFile& file, const StateFile::State& state) {
    constexpr std::array<std::string_view, 6> odd_values{"true", "top", "double", "inner", "outer", "upper"};
    int oddness = state.parts.empty() ? 1000 : 0;
    for (const int part : state.parts) {
        const std::vector<ModelChoice>& choices = file.parts[part];
        oddness += choices.empty() ? 1000 : (choices.front().x_turns + choices.front().y_turns > 0 ? 2 : 1);
    }
    for (const std::string& value : state.values) {
        oddness -= value == "none" ? 10 : 0;
        oddness +=
            std::ranges::any_of(odd_values, [&](std::string_view odd) { return value.starts_with(odd); }) ? 20 : 0;
    }
    return oddness;
}

}  // namespace

StateFile StateFile::of(const Json& json) {
    StateFile file =
        json.contains("multipart") ? MultipartReader().read(json["multipart"]) : read_variants(json.at("variants"));
    std::ranges::stable_sort(file.states, [](const State& one, const State& other) {
        const auto [first, second] = std::ranges::mismatch(one.values, other.values);
        return first != one.values.end() && is_naturally_before(*first, *second);
    });
    file.states.erase(std::unique(file.states.begin(), file.states.end(),
                                  [](const State& one, const State& other) { return one.values == other.values; }),
                      file.states.end());
    std::vector<int> oddness;
    std::ranges::transform(file.states, std::back_inserter(oddness),
                           [&](const State& state) { return oddness_of(file, state); });
    if (!file.states.empty()) {
        const auto plainest = file.states.begin() + (std::ranges::min_element(oddness) - oddness.begin());
        std::rotate(file.states.begin(), plainest, plainest + 1);
    }
    return file;
}

std::optional<Joins> joins_of(const std::string& block, const Appearance& appearance) {
    const auto ends_in = [&](std::initializer_list<const char*> words) {
        return std::ranges::any_of(words, [&](const char* word) { return block.ends_with(word); });
    };
    // These use the same names for the sides that they cling to or show.
    if (join_directions(appearance).size() < 4 || ends_in({"vine", "vines", "lichen", "vein", "mushroom_block",
                                                           "mushroom_stem", "fire", "moss_carpet", "resin_clump"})) {
        return std::nullopt;
    }
    if (ends_in({"fence"})) {
        return Joins{"fence", true};
    }
    return ends_in({"wall", "pane", "bars"}) ? Joins{"wall", true} : Joins();
}

}  // namespace mipwright
