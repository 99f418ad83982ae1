#include "platform/files.h"
#include "support.h"

#include <catch2/catch.hpp>

using namespace mipwright;
using namespace mipwright::testing;
namespace fs = std::filesystem;

TEST_CASE("staged files that are not committed leave the old ones and no litter") {
    const TempFolder folder;
    write_text(folder / "table.json", "old");
    {
        StagedFiles staged;
        staged.add(folder / "table.json", "new");
        staged.add(folder / "deep/er/page.png", "new");
    }
    CHECK(text_of(folder / "table.json") == "old");
    CHECK(std::distance(fs::recursive_directory_iterator(folder.path()), {}) == 1);
}

TEST_CASE("replacing a file keeps a link to it and its permissions") {
    const TempFolder folder;
    write_text(folder / "real", "old");
    fs::permissions(folder / "real", fs::perms::owner_all);
    fs::create_symlink("real", folder / "link");
    write_text(folder / "link", "new");
    CHECK(fs::is_symlink(folder / "link"));
    CHECK(text_of(folder / "real") == "new");
    CHECK(fs::status(folder / "real").permissions() == fs::perms::owner_all);
}
