#pragma once

#include "blocks/shapes.h"
#include "mips/alpha_mode.h"

#include <glm/gtc/type_precision.hpp>

#include <map>
#include <variant>

namespace mipwright {

// Known only while the project is open. Its file has each cell's `uid`.
enum class CellId : int {};
// No project has it. In what a source once said of a block, it stands for a cell that has been dropped.
inline constexpr CellId no_cell{-1};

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
    bool shaded = true;  // Otherwise it is as bright whichever way it looks, as a flame or a plant is.

    // The point of the cell that shows at a point of the face. Both run from 0 to 1, from the top left.
    [[nodiscard]] glm::vec2 cell_point(glm::vec2 on_face) const;
    [[nodiscard]] bool is_plain() const { return *this == Face{cell}; }
    bool operator==(const Face&) const = default;
};

inline constexpr int greatest_weight = 1'000'000;

struct Variant {
    std::vector<Face> faces;  // In the order of the shape's faces.
    int weight = 1;
    Shared<Shape> shape = cube_shape();

    // Each face takes the old one of its name, or else of its role.
    [[nodiscard]] Variant with_shape(const Shared<Shape>& other) const;
    bool operator==(const Variant&) const = default;
};

// The number that a game saves beside a block's ID.
using StateNumber = int;
inline constexpr StateNumber greatest_state_number = (1 << 24) - 1;
inline constexpr std::size_t most_states_of_a_block = 32768;

struct BlockState {
    StateNumber number = 0;
    std::vector<std::string> values;  // For each of the block's state names. Empty: any.
    std::vector<Variant> variants;    // At least one.

    // The variant that stands at a place of the grid. It looks random, and follows the weights.
    [[nodiscard]] int variant_at(glm::ivec3 position) const;
    bool operator==(const BlockState&) const = default;
};

// Which neighbours a fence, say, reaches out to.
struct Joins {
    std::string group;   // Blocks of one group join each other. Empty: it joins only itself.
    bool solid = false;  // It joins solid cubes too.

    bool operator==(const Joins&) const = default;
};

using Property = std::variant<std::string, double, bool>;

// "true" and "false" are switches, a number is one, and anything else is text.
[[nodiscard]] Property parse_property(const std::string& text);
[[nodiscard]] std::string property_text(const Property& value);

// All of a block that a source can describe.
struct Appearance {
    std::vector<BlockState> states;                    // At least one, in order of number.
    std::vector<std::string> state_names;              // Such as "facing" and "lit".
    std::map<StateNumber, std::string> former_states;  // With their keys. No other state gets their numbers.
    std::optional<Joins> joins;
    std::vector<CellId> joined_tiles;  // None, 16 or 47: see joined_tiles.h.
    std::optional<AlphaMode> alpha_mode;
    std::map<std::string, Property> properties;

    [[nodiscard]] static Appearance of(CellId cell, const Shared<Shape>& shape = cube_shape());
    [[nodiscard]] static Appearance of(Variant look) { return {{{.variants = {std::move(look)}}}}; }

    // The first state stands in for a number that none has.
    [[nodiscard]] int index_of(StateNumber number) const;
    [[nodiscard]] const BlockState& state(StateNumber number) const { return states[index_of(number)]; }
    // What stands for the block: its first state's first variant.
    [[nodiscard]] const Variant& look() const { return states.front().variants.front(); }
    // "facing=north,lit=false", in the order of the alphabet.
    [[nodiscard]] std::string key_of(const BlockState& state) const;

    void for_each_variant(const std::function<void(Variant&)>& change);
    void for_each_variant(const std::function<void(const Variant&)>& visit) const;
    void replace_cells(const std::function<CellId(CellId)>& replacement);
    // Each once, in order.
    [[nodiscard]] std::vector<CellId> cells() const;
    [[nodiscard]] bool uses(CellId cell) const;
    bool operator==(const Appearance&) const = default;
};

// Looks random. An engine that computes the same shows the same variants.
[[nodiscard]] std::uint32_t position_hash(glm::ivec3 position);

}  // namespace mipwright
