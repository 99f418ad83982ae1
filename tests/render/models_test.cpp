#include "atlas/standing.h"
#include "grid_studio.h"
#include "render/picking.h"

#include <catch2/catch.hpp>

using namespace mipwright;
using namespace mipwright::testing;

TEST_CASE_METHOD(GridStudio, "every kind and state is drawn in one call and picked where it is seen") {
    std::vector<Image> cells(shape_kinds().size());
    for (int kind = 0; kind < std::ssize(cells); ++kind) {
        cells[kind] = flat({4, 4}, {10 * kind + 20, 200, 0, 255});
    }
    Baked result = baked(cells);
    Project project = edited(result.project, ClearGrid{});
    Random random(1);
    for (int kind = 0; kind < std::ssize(shape_kinds()); ++kind) {
        project = edited(project, SetBlockShape{{kind + 1}, &shape_kinds()[kind]});
    }
    for (const glm::ivec3 place : GridBox{{-4, 0, -4}, {4, 0, 4}}.positions()) {
        project = edited(project, PaintInstances{{place}, random.one_of(*project.blocks).id, random.between(0, 39)});
    }
    show(project, result.atlas);
    shoot({.yaw_degrees = 25, .pitch_degrees = 40, .distance = 12}, {160, 120});
    CHECK(draw_calls == 1);
    const BlockTable table = make_block_table(project, result.atlas);
    int hits = 0;
    int wrong = 0;
    for (int y = 0; y < 120; y += 2) {
        for (int x = 0; x < 160; x += 2) {
            const std::optional<Pick> hit =
                pick(project, table, camera.ray_through(glm::vec2(x, y) + 0.5F, picture.size()));
            const TexelCodes seen = picture.view().texel(x, y);
            hits += hit ? 1 : 0;
            wrong += (hit ? alike(seen, {10 * hit->instance.block + 10, 200, 0, 255}) : seen[1] < 190) ? 0 : 1;
        }
    }
    CHECK(hits > 1000);
    CHECK(wrong < hits / 100);
}

TEST_CASE("a face is hidden only by a neighbour that covers it") {
    Baked result = baked({flat({4, 4}, red), flat({4, 4}, red), flat({4, 4}, {0, 0, 255, 128})});
    Project project = edited(edited(result.project, SetBlockShape{{2}, &shape_kind("slab")}),
                             SetBlockShape{{3}, &shape_kind("liquid")});
    const BlockTable table = make_block_table(project, result.atlas);
    const auto is_hidden = [&](BlockId block, Direction side, BlockId neighbour, int orientation = 0) {
        project.instances = std::vector<Instance>{{{}, block}, {step_of(side), neighbour, orientation}};
        const Piece piece = standing_in(project, table, project.instances->front()).whole;
        const auto patch = std::ranges::find(piece.shape->patches, side, &ShapePatch::cull);
        return (piece.hidden >> (patch - piece.shape->patches.begin()) & 1) != 0;
    };
    CHECK(is_hidden(1, Direction::Up, 2));
    CHECK_FALSE(is_hidden(1, Direction::Up, 2, 4));
    CHECK_FALSE(is_hidden(1, Direction::East, 2));
    CHECK(is_hidden(2, Direction::East, 2));
    CHECK_FALSE(is_hidden(2, Direction::East, 2, 4));
    CHECK(is_hidden(3, Direction::East, 3));
    CHECK(is_hidden(3, Direction::Up, 3));
    CHECK_FALSE(is_hidden(1, Direction::Up, 3));
}
