#include "desk.h"

#include <catch2/catch.hpp>

using namespace mipwright;
using namespace mipwright::testing;
using Catch::Contains;

// The grid starts with blue (1) at the origin, green (2) at x = 2, and red (3) at z = 2.
namespace {

constexpr CellId blue_cell{0};
constexpr CellId green_cell{1};
constexpr CellId red_cell{2};

}  // namespace

TEST_CASE_METHOD(Desk, "a click in 3D selects the block and its face") {
    click(in_grid({2.5F, 0, 0}));
    CHECK(document.selection().block == 2);
    CHECK(cube_shape()->faces[document.selection().face].name == "east");
    CHECK(shown("plate/green") == "   ID 2   east face");
    CHECK_FALSE(document.has_unsaved_work());
}

TEST_CASE_METHOD(Desk, "a cell is dragged onto a face in 3D and in the list and in the inspector") {
    drag(point("cell/red"), in_grid({0, 0.5F, 0}));
    drag(point("cell/green"), point("block/blue/north"));
    drag(point("cell/red"), point("face/west"));
    CHECK(faces_of(project(), 1) == std::vector{red_cell, blue_cell, green_cell, blue_cell, blue_cell, red_cell});
    drag(point("cell/blue"), point("block/green", {0.05F, 0.5F}));
    CHECK(faces_of(project(), 2) == std::vector(6, blue_cell));
}

TEST_CASE_METHOD(Desk, "a clicked cell goes on each clicked face until Escape") {
    click("cell/red");
    CHECK_FALSE(document.has_unsaved_work());
    click(in_grid({0, 0.5F, 0}));
    click("block/blue/bottom");
    hold_shift(true);
    click(in_grid({2, 0.5F, 0}));
    hold_shift(false);
    key(SDLK_ESCAPE);
    click("block/blue/south");
    CHECK(faces_of(project(), 1) == std::vector{red_cell, red_cell, blue_cell, blue_cell, blue_cell, blue_cell});
    CHECK(faces_of(project(), 2) == std::vector(6, red_cell));
}

TEST_CASE_METHOD(Desk, "blocks are added and renamed and duplicated and deleted") {
    click("cell/green");
    click("Add block");
    CHECK(*project().find_block(4) == Block{4, "green_2", Appearance::of(green_cell)});
    key(SDLK_F2);
    enter("moss ##100%s");
    key(SDLK_d, KMOD_LCTRL);
    CHECK(project().find_block(5)->name == "moss ##100%s_2");
    click("Shape");
    key(SDLK_DELETE);
    click("Shape/hex");
    CHECK(project().find_block(5)->shape().name == "hex");
    key(SDLK_DELETE);
    CHECK(project().find_block(5) == nullptr);
    for (int step = 0; step < 5; ++step) {
        key(SDLK_z, KMOD_LCTRL);
    }
    CHECK_FALSE(document.has_unsaved_work());
    key(SDLK_y, KMOD_LCTRL);
    CHECK(project().blocks->size() == 4);
}

TEST_CASE_METHOD(Desk, "an ID that clashes is refused in the window with the other block's name") {
    click("ID");
    enter("3");
    CHECK_THAT(shown("notice/"), Contains("ID 3") && Contains("\"red\""));
    CHECK_FALSE(document.has_unsaved_work());
    click("Dismiss");
    CHECK(shown("notice/") == "none");
    click("ID");
    enter("many");
    CHECK_THAT(shown("notice/"), Contains("whole number"));
    click("ID");
    enter("300");
    CHECK(shown("notice/") == "none");
    CHECK(project().find_block(300)->name == "blue");
}

TEST_CASE_METHOD(Desk, "a name being typed goes to its own block and keys do not act as shortcuts") {
    click("Name");
    key(SDLK_DELETE);
    type("sky");
    key(SDLK_1);
    click(point("block/red", {0.05F, 0.5F}));
    CHECK(project().find_block(1)->name == "sky");
    CHECK(project().find_block(3)->name == "red");
    click("Name");
    type("never");
    key(SDLK_ESCAPE);
    CHECK(project().find_block(3)->name == "red");
}

TEST_CASE_METHOD(Desk, "the list is searched by name and by ID") {
    key(SDLK_f, KMOD_LCTRL);
    enter("GRE");
    CHECK(shown("block/") == "green");
    CHECK(shown("block/red") == "none");
    click("search");
    enter("3");
    CHECK(shown("block/") == "red");
    key(SDLK_DELETE);
    CHECK(project().find_block(3) == nullptr);
    CHECK_THAT(shown("notice/"), Contains("Deleted \"red\""));
}

TEST_CASE_METHOD(Desk, "a stroke paints one layer and undoes in one step") {
    key(SDLK_b);
    drag(in_grid({2, -0.5F, 1}), in_grid({2, -0.5F, 3}));
    CHECK(project().instances->size() == 6);
    CHECK(project().find_instance({2, 0, 2})->block == 1);
    key(SDLK_z, KMOD_LCTRL);
    CHECK(project().instances->size() == 3);

    click(in_grid({2, 0.5F, 0}));
    CHECK(project().find_instance({2, 1, 0})->block == 1);
    hold_shift(true);
    click(in_grid({0, 0.5F, 2}));
    CHECK(project().find_instance({0, 0, 2})->block == 1);
    CHECK(project().instances->size() == 4);
}

TEST_CASE_METHOD(Desk, "blocks are turned and erased") {
    click("Turn");
    click(in_grid({0, 0.5F, 0}));
    CHECK(project().find_instance({0, 0, 0})->orientation == 1);
    hold_shift(true);
    click(in_grid({2, 0.5F, 0}));
    hold_shift(false);
    CHECK(project().find_instance({2, 0, 0})->orientation == 12);
    click("Erase");
    drag(in_grid({0, 0.5F, 0}), in_grid({2, 0.5F, 0}));
    CHECK(*project().instances == std::vector<Instance>{{{0, 0, 2}, 3}});
}

TEST_CASE_METHOD(Desk, "a fill covers a rectangle or the floor or a body of one block") {
    click("Fill");
    drag(in_grid({2, -0.5F, 2}), in_grid({1, -0.5F, 1}));
    CHECK(project().instances->size() == 7);
    key(SDLK_z, KMOD_LCTRL);
    click(in_grid({2, -0.5F, 2}));
    CHECK(project().instances->size() == 9);
    click(point("block/red", {0.05F, 0.5F}));
    click(in_grid({1, 0.5F, 1}));
    CHECK(std::ranges::count(*project().instances, 3, &Instance::block) == 8);

    click("Grid");
    click("Grid/Clear grid");
    CHECK(shown("plate/The grid is empty") != "none");
    click("Grid");
    click("Grid/Show every block");
    CHECK_FALSE(document.has_unsaved_work());
}

TEST_CASE_METHOD(Desk, "a slider's drag is one step and bakes again") {
    click("Layout");
    click("Gutter");
    CHECK(document.results().table()->cells[0].rect.x == 2);
    drag(point("Gutter", {0.3F, 0.5F}), point("Gutter", {1.1F, 0.5F}));
    CHECK(document.results().table()->cells[0].rect.x == 64);
    key(SDLK_z, KMOD_LCTRL);
    CHECK(project().settings.layout.gutter == 2);
    click("Gutter/auto");
    CHECK(document.results().table()->cells[0].rect.x == 8);
}
