#include "blocks/joined_tiles.h"
#include "blocks/joins.h"
#include "blocks/shape_kinds.h"
#include "blocks/states.h"

#include <catch2/catch.hpp>
#include <glm/geometric.hpp>

#include <set>

using namespace mipwright;

namespace {

Appearance block_of_kind(std::string_view kind) {
    const Appearance cube = Appearance::of(CellId{0});
    Appearance appearance = cube;
    give_kind(appearance, shape_kind(kind));
    settle_states(appearance, cube);
    return appearance;
}

const Shape& shape_in(const Appearance& appearance, const std::string& key) {
    const auto state =
        std::ranges::find(appearance.states, key, [&](const BlockState& one) { return appearance.key_of(one); });
    REQUIRE(state != appearance.states.end());
    return *state->variants.front().shape;
}

// Of the corners that pass the test, in sixteenths.
std::pair<glm::ivec3, glm::ivec3> extent_of(const Shape& shape, const std::function<bool(const ShapeCorner&)>& test) {
    std::pair extent(glm::ivec3(99), glm::ivec3(-99));
    for (const ShapeCorner& corner : corners_of(shape)) {
        const glm::ivec3 at(glm::round(16.0F * corner.position + 8.0F));
        extent = test(corner) ? std::pair(glm::min(extent.first, at), glm::max(extent.second, at)) : extent;
    }
    return extent;
}

}  // namespace

TEST_CASE("every kind is known again and has states that are all numbered apart") {
    for (const ShapeKind& kind : shape_kinds()) {
        const Appearance appearance = block_of_kind(kind.name);
        CHECK(kind_of(appearance) == &kind);
        CHECK(appearance.states.back().number + 1 == std::ssize(appearance.states));
    }
}

TEST_CASE("closed stock shapes face outward and have their volumes") {
    const auto volume_of = [](const Shape& shape) {
        const std::vector<ShapeCorner> corners = corners_of(shape);
        double sum = 0;
        for (std::size_t at = 0; at < corners.size(); at += 3) {
            sum += glm::dot(corners[at].position, glm::cross(corners[at + 1].position, corners[at + 2].position)) / 6;
        }
        return sum;
    };
    CHECK(volume_of(*stock_shape("stairs")) == Approx(0.75));
    CHECK(volume_of(*stock_shape("hex")) == Approx(0.75 * std::sqrt(3) / 2));
    for (const auto& [kind, volume] : {std::pair("ramp", 0.5), {"tall_door", 2 * 3.0 / 16}, {"trapdoor", 3.0 / 16}}) {
        block_of_kind(kind).for_each_variant(
            [&, wanted = volume](const Variant& look) { CHECK(volume_of(*look.shape) == Approx(wanted)); });
    }
}

TEST_CASE("a door swings about its hinge") {
    const Appearance door = block_of_kind("tall_door");
    const auto hinge_in = [&](const std::string& key) {
        // Its two large sides start at the picture's left edge.
        const Shape& shape = shape_in(door, key);
        const auto [low, high] = extent_of(shape, [](const ShapeCorner&) { return true; });
        const int thin = high.x - low.x == 3 ? 0 : 2;
        return extent_of(shape,
                         [&](const ShapeCorner& corner) { return corner.normal[thin] != 0 && corner.uv.x == 0; });
    };
    CHECK(hinge_in("facing=north,hinge=left,open=false") == std::pair(glm::ivec3(16, 0, 0), glm::ivec3(16, 32, 3)));
    CHECK(hinge_in("facing=north,hinge=left,open=true") == std::pair(glm::ivec3(13, 0, 0), glm::ivec3(16, 32, 0)));
    CHECK(hinge_in("facing=east,hinge=right,open=true") == std::pair(glm::ivec3(16, 0, 0), glm::ivec3(16, 32, 3)));
}

TEST_CASE("stairs rise the way that they face") {
    const Appearance stairs = block_of_kind("all_stairs");
    const auto step_in = [&](const std::string& key, float y) {
        return extent_of(shape_in(stairs, key), [&](const ShapeCorner& corner) { return corner.position.y == y; });
    };
    CHECK(step_in("facing=north,half=bottom,shape=straight", 0.5F) ==
          std::pair(glm::ivec3(0, 16, 0), glm::ivec3(16, 16, 8)));
    CHECK(step_in("facing=north,half=bottom,shape=outer_left", 0.5F) ==
          std::pair(glm::ivec3(0, 16, 0), glm::ivec3(8, 16, 8)));
    CHECK(step_in("facing=north,half=top,shape=outer_left", -0.5F) ==
          std::pair(glm::ivec3(0, 0, 0), glm::ivec3(8, 0, 8)));
    CHECK(step_in("facing=south,half=top,shape=outer_right", -0.5F) ==
          std::pair(glm::ivec3(0, 0, 8), glm::ivec3(8, 0, 16)));
}

TEST_CASE("a wall's post is chosen unless it runs straight") {
    Appearance wall = block_of_kind("wall");
    add_state_name(wall, "up", {"false", "true"});
    const std::vector<JoinKey> keys = join_keys(wall);
    std::set<int> masks;
    for (std::size_t index = 0; index < keys.size(); ++index) {
        if (keys[index].mask >= 0) {
            CHECK(masks.insert(keys[index].mask).second);
            CHECK((wall.states[index].values.back() == "false") ==
                  (keys[index].mask == 0b0011 || keys[index].mask == 0b1100));
        }
    }
    CHECK(masks.size() == 16);
}

TEST_CASE("every mask has its joined tile and OptiFine's order has each once") {
    for (const std::size_t count : {edge_tile_count, blob_tile_count}) {
        const std::vector<int> tiles = tiles_by_mask(count);
        CHECK(std::set(tiles.begin(), tiles.end()).size() == count);
        CHECK(tiles[0b1010'1010] == 0);
        CHECK(tiles[255] + 1 == static_cast<int>(count));
    }
    std::set<int> optifine;
    for (int number = 0; number < static_cast<int>(blob_tile_count); ++number) {
        optifine.insert(tile_in_optifine_order(number));
    }
    CHECK(optifine.size() == blob_tile_count);
    CHECK(tile_masks(blob_tile_count)[tile_in_optifine_order(26)] == 255);
}
