#pragma once

#include "blocks/shapes.h"

#include <glm/gtc/type_precision.hpp>

#include <map>
#include <variant>

namespace mipwright {

// Known only while the project is open. Its file has each cell's `uid`.
enum class CellId : int {};

// An sRGB colour that multiplies texels, in linear light.
using Tint = glm::u8vec3;
inline constexpr Tint no_tint{255};

// "#91bd59".
[[nodiscard]] std::string tint_text(Tint tint);
// Reads the same, with or without the "#".
[[nodiscard]] std::optional<Tint> parse_tint(std::string_view text);
[[nodiscard]] glm::vec3 linear_rgb_of(Tint tint);

struct Face {
    CellId cell{};
    int turns = 0;      // Quarter turns, clockwise as seen from outside.
    bool flip = false;  // Left to right, before the turns.
    Tint tint = no_tint;

    // The point of the cell that shows at a point of the face. Both run from 0 to 1, from the top left.
    [[nodiscard]] glm::vec2 cell_point(glm::vec2 on_face) const;
    [[nodiscard]] bool is_plain() const { return *this == Face{cell}; }
    bool operator==(const Face&) const = default;
};

inline constexpr int greatest_weight = 1'000'000;

struct Variant {
    std::vector<Face> faces;  // In the order of the shape's faces.
    int weight = 1;

    bool operator==(const Variant&) const = default;
};

using Property = std::variant<std::string, double, bool>;

// "true" and "false" are switches, a number is one, and anything else is text.
[[nodiscard]] Property parse_property(const std::string& text);
[[nodiscard]] std::string property_text(const Property& value);

// All of a block that a source can describe.
struct Appearance {
    const Shape* shape = &cube_shape();
    std::vector<Variant> variants;  // At least one.
    std::map<std::string, Property> properties;

    [[nodiscard]] static Appearance of(CellId cell, const Shape& shape = cube_shape());
    // Each face takes the old one of its name, or else of its role.
    [[nodiscard]] Appearance with_shape(const Shape& other) const;
    // Each once, in order.
    [[nodiscard]] std::vector<CellId> cells() const;
    [[nodiscard]] bool uses(CellId cell) const;
    // The variant that stands at a place of the grid. It looks random, and follows the weights.
    [[nodiscard]] int variant_at(glm::ivec3 position) const;
    bool operator==(const Appearance&) const = default;
};

// Looks random. An engine that computes the same shows the same variants.
[[nodiscard]] std::uint32_t position_hash(glm::ivec3 position);

}  // namespace mipwright
