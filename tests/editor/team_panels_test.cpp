#include "desk.h"
#include "pipeline/project_files.h"
#include "project/project_file.h"

#include <catch2/catch.hpp>

using namespace mipwright;
using namespace mipwright::testing;
using Catch::Contains;

TEST_CASE_METHOD(Desk, "a project with conflict marks opens with the side that is chosen for each block") {
    const auto with_tops = [&](int first, int second) {
        return edited(edited(project(), assign_face(1, 0, CellId{first})), assign_face(2, 0, CellId{second}));
    };
    const Path file = folder / "merged.mipwright";
    const std::string marked = conflict_text(with_tops(1, 0), edited(with_tops(2, 2), AddBlock{CellId{0}}));
    write_text(file, marked);
    drop({file});
    CHECK(shown("dialog/") == "Settle the merge");
    click("theirs/the block \"green\"");
    click("Open");
    CHECK(project().find_block(1)->appearance->look().faces[0].cell == CellId{1});
    CHECK(project().find_block(2)->appearance->look().faces[0].cell == CellId{2});
    CHECK(project().blocks->size() == 4);
    CHECK(text_of(file) == marked);
    key(SDLK_s, KMOD_LCTRL);
    CHECK(load_project(file).blocks == project().blocks);
}

TEST_CASE_METHOD(Desk, "two blocks that a merge left with one ID both open") {
    const Path file = folder / "merged.mipwright";
    std::string text = project_text(project(), file);
    write_text(file, text.replace(text.find("{\"id\":3,"), 8, "{\"id\":2,"));
    drop({file});
    click("Open");
    CHECK(project().find_block(2)->name == "green");
    CHECK(project().find_block(3)->name == "red");
    CHECK_THAT(shown("notice/"), Contains("\"red\" moves from the ID 2 to 3"));
}

TEST_CASE_METHOD(Desk, "a block whose tile is gone can be joined to a new one") {
    std::filesystem::remove(folder / "tiles/green.png");
    write_png(folder / "tiles/moss.png", flat({16, 16}, white));
    document.sync();
    key(SDLK_F12);
    CHECK(project().blocks->size() == 4);
    click("Replace with a tile…");
    click("Join");
    CHECK(project().blocks->size() == 3);
    CHECK(project().find_cell(project().find_block(2)->appearance->look().faces[0].cell)->name == "moss");
    CHECK(shown("banner/") == "none");
    const Project joined = project();
    document.sync();
    key(SDLK_F12);
    CHECK(project() == joined);
}

TEST_CASE_METHOD(Desk, "Delete spares the blocks that the search or the filter hides") {
    click("search");
    enter("no such block");
    key(SDLK_DELETE);
    click("search");
    key(SDLK_BACKSPACE);
    key(SDLK_RETURN);
    for (const std::string filter : {"filter/Missing", "filter/Unused cells"}) {
        click("filter");
        click(filter);
        key(SDLK_DELETE);
    }
    CHECK(project().blocks->size() == 3);
    click("filter");
    click("filter/All blocks");
    key(SDLK_DELETE);
    CHECK(project().blocks->size() == 2);
}

TEST_CASE_METHOD(Desk, "a save does not replace what was written after its last look") {
    const Path file = folder / "world.mipwright";
    document.save(file);
    key(SDLK_F12);
    write_text(file, "theirs");
    document.save(document.file());
    key(SDLK_F12);
    CHECK(text_of(file) == "theirs");
    CHECK_THAT(document.notices().all().back().words, Contains("changed the project meanwhile"));
}
