#include "merge_appearances.h"

#include <algorithm>

namespace mipwright {
namespace {

template <typename Value>
void follow(const Value& base, Value& users, const Value& sources) {
    users = users == base ? sources : users;
}

void follow_variant(const Variant& base, Variant& users, const Variant& sources, const FaceRule& may_change) {
    follow(base.weight, users.weight, sources.weight);
    for (std::size_t index = 0; index < users.faces.size(); ++index) {
        const Face& was = base.faces[index];
        const Face& is = sources.faces[index];
        if (Face& face = users.faces[index]; may_change(face.cell, is.cell)) {
            follow(was.cell, face.cell, is.cell);
            follow(was.turns, face.turns, is.turns);
            follow(was.flip, face.flip, is.flip);
            follow(was.tint, face.tint, is.tint);
        }
    }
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
    const Shape& shape = users.shape == base.shape ? *sources.shape : *users.shape;
    const std::vector<Variant> was = base.with_shape(shape).variants;
    const std::vector<Variant> is = sources.with_shape(shape).variants;
    Appearance result = users.with_shape(shape);
    if (result.variants.size() == was.size()) {
        result.variants.resize(is.size());
        std::ranges::copy(std::span(is).subspan(std::min(was.size(), is.size())),
                          result.variants.begin() + std::min(std::ssize(was), std::ssize(is)));
    }
    for (std::size_t index = 0; index < std::min({was.size(), is.size(), result.variants.size()}); ++index) {
        follow_variant(was[index], result.variants[index], is[index], may_change);
    }
    follow_properties(base, result, sources);
    return result;
}

}  // namespace mipwright
