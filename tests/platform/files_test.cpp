#include "platform/files.h"
#include "support.h"

#include <catch2/catch.hpp>

#include <thread>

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

TEST_CASE("a quick replacement that cannot be written does not take the file's place") {
    const TempFolder folder;
    REQUIRE(create_folders(folder / "digests.part"));
    CHECK_THROWS_AS(replace_quickly(folder / "digests", "new"), MachineError);
    CHECK_FALSE(stamp_of(folder / "digests").exists);
}

TEST_CASE("a path may be longer than 260 letters") {
    const TempFolder folder;
    const Path deep = folder / std::string(150, 'a') / std::string(150, 'b');
    write_text(deep / "草.txt", "deep");
    CHECK(text_of(deep / "草.txt") == "deep");
    CHECK(entries_of(deep) == std::vector{deep / "草.txt"});
    CHECK((remove_file(deep / "草.txt") && remove_file(deep) && remove_file(deep.parent_path())));
}

#ifdef _WIN32
TEST_CASE("a name that Windows forbids becomes no file and no folder") {
    const TempFolder folder;
    for (const char* name : {"con", "NUL.png", "com1.a.b", "ab:c", "a?", "a.", "aux/a.png"}) {
        CHECK_THROWS_AS(write_text(folder / name, "text"), InputError);
    }
    CHECK(is_empty_folder(folder.path()));
    write_text(folder / "console.png", "text");
    CHECK(resolved(folder / "CONSOLE.png") == folder / "console.png");
}

TEST_CASE("a file that another program holds is waited for, and then reported") {
    const TempFolder folder;
    write_text(folder / "a.txt", "old");
    std::ifstream holder = stream_of(folder / "a.txt");
    CHECK_THROWS_WITH(write_text(folder / "a.txt", "new"), Catch::Contains("another program has it open"));
    const std::jthread painter([&] {
        std::this_thread::sleep_for(std::chrono::milliseconds(50));
        holder.close();
    });
    write_text(folder / "a.txt", "new");
    CHECK(text_of(folder / "a.txt") == "new");
}

TEST_CASE("a word for the shell stays text in cmd and PowerShell") {
    CHECK(shell_word(R"(C:\art\a.png)") == R"(C:\art\a.png)");
    CHECK(shell_word("a & b") == R"("a & b")");
    CHECK(shell_word("it's $(x)") == "'it''s $(x)'");
}
#else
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
#endif
