#pragma once

#include "blocks/appearance.h"

namespace mipwright {

// What the editor offers as a shape: stock models, with the states that they need.
struct ShapeKind {
    using Values = std::map<std::string, std::string>;

    std::string name;
    std::string label;
    std::vector<std::pair<std::string, std::vector<std::string>>> state_names;  // Each with its values.
    std::vector<ShapePart> (*parts)(const Values&) = nullptr;                   // Null: the stock model of its name.
    std::optional<Joins> joins;
};

[[nodiscard]] const std::vector<ShapeKind>& shape_kinds();
[[nodiscard]] const ShapeKind& shape_kind(std::string_view name);
// Null for a model of the artist's or a source's.
[[nodiscard]] const ShapeKind* kind_of(const Appearance& appearance);

// The states that say how the block stands give way to the kind's. New ones are left unnumbered.
void give_kind(Appearance& appearance, const ShapeKind& kind);

}  // namespace mipwright
