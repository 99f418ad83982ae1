#include "desk.h"

#include <catch2/catch.hpp>

using namespace mipwright;
using namespace mipwright::testing;

// The blocks are blue (1), green (2) and red (3).

TEST_CASE_METHOD(Desk, "a furnace faces four ways and its lit front follows in each") {
    click("States");
    click("Faces four ways");
    click("New states");
    enter("lit");
    click("Block");
    click("state/lit");
    click("state/lit/true");
    drag(point("cell/red"), point("face/north"));
    const Appearance& furnace = *project().find_block(1)->appearance;
    REQUIRE(furnace.states.size() == 8);
    for (const BlockState& state : furnace.states) {
        const Variant& look = state.variants[0];
        CHECK(look.faces[2].cell == CellId{state.values[1] == "true" ? 2 : 0});
        CHECK(look.shape->patches[2].cull == direction_named(state.values[0]));
    }
    CHECK(furnace.key_of(furnace.state(project().instances->front().state)) == "facing=north,lit=true");
}

TEST_CASE_METHOD(Desk, "blocks become states in one step and a key chooses the one that is painted") {
    key(SDLK_a, KMOD_LCTRL);
    click("Combine into states");
    REQUIRE(project().blocks->size() == 1);
    key(SDLK_b);
    key(SDLK_n);
    key(SDLK_n);
    click(in_grid({2, -0.5F, 2}));
    REQUIRE(project().find_instance({2, 0, 2}) != nullptr);
    CHECK(project().find_instance({2, 0, 2})->state == 2);
    CHECK(project().find_instance({0, 0, 0})->state == 0);
    key(SDLK_z, KMOD_LCTRL);
    key(SDLK_z, KMOD_LCTRL);
    CHECK(project().blocks->size() == 3);
}

TEST_CASE_METHOD(Desk, "dragging a box's size shows at once and is one step") {
    const glm::vec2 upper_corner = in_grid({-0.4F, 0.5F, -0.4F});
    CHECK(colour_at(upper_corner + glm::vec2(0, 6))[2] > 200);
    click("Boxes");
    drag(point("To/1"), point("To/1") - glm::vec2(90, 0));
    const ModelBox box = project().find_block(1)->shape().parts[0].model->boxes[0];
    CHECK(box.to.y < 12);
    CHECK_FALSE(box.sides[0]->cull);
    CHECK(colour_at(upper_corner + glm::vec2(0, 6))[2] < 200);
    key(SDLK_z, KMOD_LCTRL);
    CHECK(project().find_block(1)->shape().name == "cube");
}

TEST_CASE_METHOD(Desk, "a model reloads when it is saved") {
    const auto save_wedge = [&](const char* height) {
        write_text(folder / "wedge.obj", std::string("v 0 0 0\nv 1 0 0\nv 0 ") + height + " 0\nf 1 2 3\n");
    };
    save_wedge("1");
    drop_and_be_asked({folder / "wedge.obj"});
    click("Add");
    const auto height = [&] { return project().find_block(4)->shape().patches[0].positions[2].y; };
    CHECK(height() == 0.5F);
    save_wedge("0.75");
    for (int look = 0; look < 2; ++look) {
        document.watcher().poll();
        move({5, 5});
    }
    CHECK(height() == 0.25F);
}
