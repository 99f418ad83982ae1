#include "desk.h"
#include "project/grid.h"

#include <catch2/catch.hpp>

using namespace mipwright;
using namespace mipwright::testing;

// The blocks are blue (1), green (2) and red (3).

TEST_CASE_METHOD(Desk, "a file that is dropped on a cell replaces its picture in one step") {
    write_png(folder / "new/green.png", flat({16, 16}, white));
    const Project before = project();
    move(point("cell/green"));
    drop_and_be_asked({folder / "new/green.png"});
    CHECK(project().sources == before.sources);
    CHECK(project().blocks == before.blocks);
    CHECK(colour_at(point("cell/green")) == white);
    key(SDLK_z, KMOD_LCTRL);
    CHECK(project() == before);
}

TEST_CASE_METHOD(Desk, "Delete acts on the highlighted cell and not on a block that is out of the list") {
    click(point("block/red", {0.85F, 0.2F}));
    key(SDLK_DELETE);
    click("filter");
    click("filter/Unused cells");
    key(SDLK_DELETE);
    REQUIRE(project().cells->size() == 3);
    click("unused/red");
    key(SDLK_DELETE);
    CHECK(project().cells->size() == 2);
    CHECK(project().blocks->size() == 2);
}

TEST_CASE_METHOD(Desk, "numbering follows the order of the list") {
    document.apply(RenameBlock{1, "wheat_10"});
    document.apply(RenameBlock{2, "wheat_9"});
    document.apply(RenameBlock{3, "wheat_1"});
    click("A-Z");
    key(SDLK_a, KMOD_LCTRL);
    key(SDLK_i);
    click("Renumber…");
    click("Change IDs");
    CHECK(project().find_block(1)->name == "wheat_1");
    CHECK(project().find_block(3)->name == "wheat_10");
}

TEST_CASE_METHOD(Desk, "groups fold and a search finds groups and properties") {
    document.apply(SetGroup{{1, 3}, "rock"});
    document.apply(SetProperty{{2}, "hardness", 1.5});
    move(point("search"));
    click("group/rock");
    CHECK(shown("block/red") == "none");
    click("search");
    type("rock");
    CHECK(shown("block/red").empty());
    CHECK(shown("block/green") == "none");
    key(SDLK_a, KMOD_LCTRL);
    type("hardness=1.5");
    CHECK(shown("block/") == "green");
}

TEST_CASE_METHOD(Desk, "the editor offers to fill see-through sides") {
    write_png(folder / "more/turf.png", flat({16, 16}, green));
    write_png(folder / "more/turf_side.png",
              painted({16, 16}, [](int /*x*/, int y) { return y < 4 ? green : TexelCodes{}; }));
    drop_and_be_asked({folder / "more"});
    click("Add");
    const Project before = project();
    click("Lay them over a cell…");
    click("tile/red");
    click("Add layer");
    CHECK(colour_at(point("cell/red+turf_side", {0.5F, 0.1F})) == green);
    CHECK(colour_at(point("cell/red+turf_side", {0.5F, 0.8F})) == red);
    CHECK(faces_of(project(), 4)[1] == CellId{2});
    CHECK(shown("banner/") == "none");
    key(SDLK_z, KMOD_LCTRL);
    CHECK(project() == before);
}

TEST_CASE_METHOD(Desk, "a new block comes into view") {
    move(point("grid view"));
    scroll(12);
    key(SDLK_d, KMOD_LCTRL);
    REQUIRE(project().instances->size() == 4);
    click(point("block/red", {0.85F, 0.2F}));
    const Camera camera = overview_camera(project(), {670, 578});
    click(point("grid view", *camera.pixel_of({2, 0.5F, 2}, {670, 578}) / glm::vec2(670, 578)));
    CHECK(document.selection().block == 4);
}

TEST_CASE_METHOD(Desk, "an export leaves nothing unsaved and its target is remembered") {
    document.save(folder / "world.mipwright");
    key(SDLK_e, KMOD_LCTRL);
    click("Export");
    CHECK_FALSE(document.has_unsaved_work());
    CHECK_THAT(text_of(folder / "world.mipwright"), Catch::Contains("world_export"));
}
