#include "desk.h"

#include <catch2/catch.hpp>

using namespace mipwright;
using namespace mipwright::testing;
using Catch::Contains;

// The blocks are blue (1), green (2) and red (3).

TEST_CASE_METHOD(Desk, "several blocks are selected by keys and clicks and edited as one step") {
    key(SDLK_DOWN);
    CHECK(document.selection().blocks() == std::vector{2});
    key(SDLK_DOWN, KMOD_LSHIFT);
    CHECK(document.selection().blocks() == std::vector{2, 3});
    key(SDLK_HOME);
    hold_control(true);
    click("block/red");
    hold_control(false);
    CHECK(document.selection().blocks() == std::vector{1, 3});

    key(SDLK_RIGHT);
    click("Turn face");
    click("Flip");
    drag(point("cell/green"), point("face/top"));
    click("Alpha");
    click("Alpha/blend");
    for (const BlockId id : {1, 2, 3}) {
        const Block& block = *project().find_block(id);
        CHECK(block.appearance->look().faces[0].cell == CellId{1});
        CHECK((block.alpha_mode == AlphaMode::Blend) == (id != 2));
        CHECK(block.appearance->look().faces[1] == (id == 2 ? Face{CellId{1}} : Face{CellId{id - 1}, 1, true}));
    }
    key(SDLK_a, KMOD_LCTRL);
    key(SDLK_DELETE);
    CHECK(project().blocks->empty());
    key(SDLK_z, KMOD_LCTRL);
    CHECK(project().blocks->size() == 3);
}

TEST_CASE_METHOD(Desk, "a tint and variants and frames and properties are set in the inspector") {
    click(point("Tint", {0.3F, 0.5F}));
    key(SDLK_a, KMOD_LCTRL);
    enter("#80C040");
    CHECK(project().find_block(1)->appearance->look().faces[0].tint == Tint(0x80, 0xC0, 0x40));
    click("Add variant");
    drag(point("cell/red"), point("face/top"));
    CHECK(faces_of(project(), 1, 0)[0] == CellId{0});
    CHECK(faces_of(project(), 1, 1)[0] == CellId{2});

    click("Cell");
    drag(point("cell/green"), point("Add frame"));
    CHECK(project().find_cell(CellId{2})->frames == std::vector<AnimationFrame>{{CellId{2}}, {CellId{1}}});
    click("Properties");
    click("New property");
    enter(" hardness = 1.5");
    CHECK(project().find_block(1)->appearance->properties.at("hardness") == Property(1.5));
    click("property/hardness");
    enter("soft");
    CHECK(project().find_block(1)->appearance->properties.at("hardness") == Property(std::string("soft")));
    click("Remove property");
    CHECK(project().find_block(1)->appearance->properties.empty());

    click("Sources");
    click(point("tint/0", {0.3F, 0.5F}));
    key(SDLK_a, KMOD_LCTRL);
    enter("#102030");
    CHECK(project().find_block(1)->appearance->states[0].variants[1].faces[0].tint == Tint(0x10, 0x20, 0x30));
}

TEST_CASE_METHOD(Desk, "IDs are swapped and moved and renumbered only after a warning") {
    click("IDs");
    drag(point("id/1"), point("id/3"));
    CHECK(shown("saved worlds").empty());
    click("Cancel");
    CHECK_FALSE(document.has_unsaved_work());
    drag(point("id/1"), point("id/3"));
    click("Change IDs");
    CHECK(project().find_block(3)->name == "blue");
    CHECK(project().find_block(1)->name == "red");
    CHECK(document.selection().block == 3);

    key(SDLK_UP, KMOD_LSHIFT);
    click("Renumber…");
    CHECK(shown("error").empty());
    click("Cancel");
    click("First new ID");
    key(SDLK_a, KMOD_LCTRL);
    enter("500");
    click("Renumber…");
    click("Change IDs");
    CHECK(document.selection().blocks() == std::vector{500, 501});
    CHECK(project().retired_ids == std::set{2, 3});
    CHECK(shown("id/501").empty());
    CHECK(shown("id/250") == "none");
}

TEST_CASE_METHOD(Desk, "the page's memory is not shown as that of a smaller level") {
    CHECK(shown("plate/64×") == "64, 21.3 KiB");
    click("Smaller page level");
    CHECK(shown("plate/32×") == "32");
}

TEST_CASE_METHOD(Desk, "the layout offers to drop the gutter only while our shader is used") {
    click("Layout");
    click("No gutter");
    CHECK(project().settings.layout.gutter == 0);
    CHECK(document.results().table()->sampler.max_lod == 4);
    document.apply(SetSettings{{.sampler = {.reads = 0}}});
    click("Layout");
    CHECK(shown("cost/No gutter") == "none");
}

TEST_CASE_METHOD(Desk, "bleeding cells are marked and listed and cured") {
    document.apply(SetSettings{{.sampler = {.sampling = Sampling::Linear}, .layout = {.gutter = 1}}});
    click("Smaller page level");
    CHECK(shown("bleeds/") == "none");
    click("Smaller page level");
    CHECK(shown("bleeds/") == "blue");
    click("filter");
    click("filter/Bleeding");
    CHECK(shown("block/") == "blue");
    click("Layout");
    CHECK(shown("cost/Texture array/") == "4.0 KiB, 5 levels safe");
    click("Texture array");
    CHECK(document.results().table()->array);
    CHECK(shown("no bleeding").empty());
    CHECK(shown("block/") == "none");
}

TEST_CASE_METHOD(Desk, "the list is filtered for missing and unused and worst") {
    const auto filter = [&](const std::string& name) {
        click("filter");
        click("filter/" + name);
    };
    write_png(folder / "tiles/red.png", painted({16, 16}, [](int x, int) { return x % 4 == 0 ? white : black; }));
    key(SDLK_F5);
    filter("Worst moiré");
    CHECK(point("block/red").y < point("block/blue").y);
    std::filesystem::remove(folder / "tiles/green.png");
    key(SDLK_F5);
    filter("Missing");
    CHECK(shown("block/") == "green");
    key(SDLK_DELETE);
    filter("Unused cells");
    CHECK(shown("unused/") == "green");
}

TEST_CASE_METHOD(Desk, "dropped tiles and sheets and tables join the atlas") {
    write_png(folder / "more/white.png", flat({8, 8}, white));
    write_png(folder / "more/sheet.png", flat({32, 16}, black));
    drop_and_be_asked({folder / "more/white.png"});
    click("Add");
    CHECK(project().find_block(4)->name == "white");
    CHECK(project().blocks->size() == 4);

    drop_and_be_asked({folder / "more/sheet.png"});
    click("Cut as a sheet…");
    CHECK(shown("sheet/") == "2 columns by 1 row");
    click("Cell width");
    key(SDLK_a, KMOD_LCTRL);
    type("8");
    CHECK(shown("sheet/") == "4 columns by 1 row");
    click("Import");
    CHECK(project().find_block(8)->name == "3_0");

    write_text(folder / "ids.csv", "name,id\nwhite,99");
    drop_and_be_asked({folder / "ids.csv"});
    click("Import");
    CHECK(project().find_block(99)->name == "white");
    for (int step = 0; step < 3; ++step) {
        key(SDLK_z, KMOD_LCTRL);
    }
    CHECK_FALSE(document.has_unsaved_work());
}

TEST_CASE_METHOD(Desk, "terrain is made of the selected blocks and every workspace draws several pages") {
    key(SDLK_DOWN, KMOD_LSHIFT);
    key(SDLK_t);
    click("terrain/1");
    click("Generate");
    const std::vector<Instance> instances = *project().instances;
    CHECK(instances.size() >= 2304);
    CHECK(instances.back().block == 1);
    CHECK(std::ranges::count(instances, 3, &Instance::block) == 0);

    document.apply(SetSettings{{.layout = {.page_size = 32}}});
    key(SDLK_END);
    CHECK(shown("cell/") == "red");
    CHECK_THAT(shown("plate/" + std::to_string(instances.size())), Contains("2 draw calls"));
    key(SDLK_1);
    click("subject/page 3");
    CHECK(document.results().inspected()->main.chain()->top() == flat({32, 32}, red));
}

TEST_CASE_METHOD(Desk, "a fixed sheet is cut as suggested and its seams are traced and cured") {
    Random random(1);
    write_png(folder / "more/sheet.png", noise({265, 199}, random));
    click("File");
    click("File/New atlas from a sheet…");
    enter((folder / "more/sheet.png").string());
    click("Suggested");
    click("Suggested/32x32, margin 1, spacing 1");
    CHECK(shown("sheet/") == "8 columns by 6 rows");
    click("Keep layout");
    click("Import");
    key(SDLK_l);
    CHECK(shown("bleeding").empty());
    CHECK(document.results().table()->plain_sampler.max_lod == 0);
    click("Inset of 12.5%");
    CHECK(document.results().table()->plain_sampler.max_lod >= 2);
    CHECK(document.results().atlas()->pages[0].colour.stored.size() == Size{265, 199});
}

TEST_CASE_METHOD(Desk, "the IDs go out to a spreadsheet and a part of them comes back") {
    click("menu bar/Sources");
    click("Sources/Export IDs…");
    enter((folder / "ids.csv").string());
    CHECK(text_of(folder / "ids.csv") == "\xEF\xBB\xBFid,name\n1,\"blue\"\n2,\"green\"\n3,\"red\"\n");
    write_text(folder / "ids.csv", "id,name\n1,red\n");
    drop_and_be_asked({folder / "ids.csv"});
    click("Import");
    CHECK(project().find_block(1)->name == "red");
    CHECK(project().find_block(4)->name == "blue");
    CHECK_THAT(shown("notice/" + folder.path().string()), Contains("\"blue\" from 1 to 4"));
}

TEST_CASE_METHOD(Desk, "the selection stays on its block through a jump in the history") {
    click("Name");
    enter("sky");
    document.apply(set_block_id(1, 77));
    document.go_to_step(0);
    CHECK(document.selection().block == 1);
}

TEST_CASE_METHOD(Desk, "Escape closes a menu together with its submenu") {
    click("View");
    click("View/Display scale");
    CHECK(shown("scale/Automatic").empty());
    key(SDLK_ESCAPE);
    CHECK(shown("scale/") == "none");
    CHECK(shown("View/") == "none");
}
