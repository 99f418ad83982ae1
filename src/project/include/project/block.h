#pragma once

#include <variant>

#include "base/shared.h"
#include "project/cell.h"
#include "project/settings.h"
#include "blocks/shapes.h"

namespace mipwright {

// The number that a game saves in its worlds.
using BlockId = int;
// Engines often carry an ID as a float, which holds every whole number up to here.
inline constexpr BlockId max_block_id = (1 << 24) - 1;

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
struct Design {
    const Shape* shape = &cube_shape();
    std::vector<Variant> variants;  // At least one.
    std::map<std::string, Property> properties;

    [[nodiscard]] static Design of(CellId cell, const Shape& shape = cube_shape());
    // Each face takes the old one of its name, or else of its role.
    [[nodiscard]] Design with_shape(const Shape& other) const;
    // Each once, in order.
    [[nodiscard]] std::vector<CellId> cells() const;
    [[nodiscard]] bool uses(CellId cell) const;
    // The variant that stands at a place of the grid. It looks random, and follows the weights.
    [[nodiscard]] int variant_at(glm::ivec3 position) const;
    bool operator==(const Design&) const = default;
};

// What a source last said of a block. A sync changes only what the user has left so.
struct BlockOrigin {
    int source = 0;
    std::string key;
    Shared<Design> design;

    bool operator==(const BlockOrigin&) const = default;
};

struct Block {
    BlockId id = 0;
    std::string name;
    Shared<Design> design;
    std::optional<AlphaMode> alpha_mode;  // Empty: the project's.
    std::optional<BlockOrigin> origin;
    std::optional<BlockId> first_id;  // Set once it has had another.
    UnknownKeys unknown;

    [[nodiscard]] const Shape& shape() const { return *design->shape; }
    [[nodiscard]] const Face& face(int index, int variant = 0) const {
        return design->variants.at(variant).faces.at(index);
    }
    bool operator==(const Block&) const = default;
};

}  // namespace mipwright
