#include "desk.h"
#include "pipeline/baking.h"
#include "pipeline/project_files.h"

#include <catch2/catch.hpp>

using namespace mipwright;
using namespace mipwright::testing;
using Catch::Contains;

TEST_CASE_METHOD(Desk, "targets are previewed and stored and exported with one key and on a save") {
    document.save(folder / "world.mipwright");
    key(SDLK_F6);
    CHECK(shown("export file/atlas.png/") == "new");
    click("Add target");
    click("Engine");
    click("Engine/Tiled");
    CHECK_THAT(shown("export warning/"), Contains("our mips"));
    click("On save");
    click("Export");
    CHECK(project().targets.size() == 2);
    CHECK_FALSE(std::filesystem::exists(folder / "world_export"));

    document.apply(RenameBlock{1, "sky"});
    key(SDLK_s, KMOD_LCTRL);
    CHECK_THAT(text_of(folder / "world_export_2/blocks.tsx"), Contains("sky"));
    CHECK(load_project(folder / "world.mipwright").targets == project().targets);
    key(SDLK_F6);
    CHECK_THAT(text_of(folder / "world_export/blocks.csv"), Contains("sky"));
}

TEST_CASE_METHOD(Desk, "an export does harm only after the dialog has shown it") {
    document.apply(SetTargets{{{folder / "out"}}});
    key(SDLK_F6);
    document.apply(set_block_id(1, 9));
    key(SDLK_F6);
    CHECK_THAT(text_of(folder / "out/blocks.json"), Contains("\"id\":9"));

    write_text(folder / "out/blocks.csv", "my notes");
    key(SDLK_F6);
    CHECK_THAT(document.notices().all().back().words, Contains("blocks.csv"));
    key(SDLK_e, KMOD_LCTRL);
    CHECK_THAT(shown("export refusal/"), Contains("blocks.csv"));
    CHECK(shown("export file/atlas.png/") == "stays as it is");
    key(SDLK_RETURN);
    CHECK(text_of(folder / "out/blocks.csv") == "my notes");
    click("Export anyway");
    CHECK_THAT(text_of(folder / "out/blocks.csv"), Contains("blue"));
}

TEST_CASE_METHOD(Desk, "typing a folder into the export dialog does not bake again") {
    key(SDLK_e, KMOD_LCTRL);
    // A new bake would find it missing.
    std::filesystem::remove(folder / "tiles/red.png");
    click("Folder");
    type((folder / "elsewhere").string());
    CHECK(shown("export file/atlas.png/") == "new");
    CHECK(shown("export refusal/") == "none");
}
