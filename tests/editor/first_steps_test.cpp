#include "desk.h"
#include "platform/files.h"

#include <catch2/catch.hpp>

using namespace mipwright;
using namespace mipwright::testing;

TEST_CASE_METHOD(Desk, "the sample leads to the ways of starting with one's own files") {
    CHECK(shown("Start with") == "none");
    click("File");
    click("File/Open the sample");
    click("Start with your own files");
    CHECK(project().cells->empty());
    CHECK(shown("Add a texture folder") == "…");
}

TEST_CASE_METHOD(Desk, "menus list what applies in the workspace") {
    CHECK(shown("Gri") == "d");
    click("File");
    CHECK(shown("File/Save the") == "none");
    key(SDLK_ESCAPE);
    click("Distance");
    CHECK(shown("Gri") == "none");
    click("File");
    CHECK(shown("File/Save the sh") == "ader…");
}

TEST_CASE_METHOD(Desk, "a rare mip setting shows on request, and stays while it is set") {
    click("Mips");
    CHECK(shown("Premult") == "none");
    click("All settings");
    click("Premultiply");
    click("All settings");
    CHECK(project().settings.mips.premultiply);
    CHECK(shown("Premult") == "iply");
    CHECK(shown("Ignore profile") == "none");
}

TEST_CASE_METHOD(Desk, "a texture folder that has moved is relinked by choosing a folder") {
    write_png(folder / "moved/a.png", flat({64, 64}, red));
    write_text(folder / "a.mipwright",
               R"({"format": "mipwright-project", "version": 2, "texture_folders": [{"path": "old"}]})");
    drop({folder / "a.mipwright"});
    click("Relink…");
    enter((folder / "moved").string());
    CHECK(project().texture_folders.at(0).path == resolved(folder / "moved"));
    CHECK(document.library().items().size() == 1);
}

TEST_CASE_METHOD(Desk, "a long name loses its middle") {
    std::string shortened;
    ui.frame([] {}, [&] { shortened = name_within(text_width("cobb…_wall"), "cobblestone_wall"); });
    CHECK(shortened == "cobb…_wall");
}

TEST_CASE("a notice cuts a long list of names, and keeps its remedy") {
    std::string names = "it lacks stone";
    CHECK(brief_text(warning("a", names, "add them")) == "a: it lacks stone; add them");
    for (int count = 0; count < 40; ++count) {
        names += ", stone";
    }
    CHECK(brief_text(warning("a", names, "add them")) == "a: " + names.substr(0, 112) + " …; add them");
}
