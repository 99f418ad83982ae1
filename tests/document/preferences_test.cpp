#include "document/preferences.h"
#include "support.h"

#include <catch2/catch.hpp>

using namespace mipwright;
using namespace mipwright::testing;
using Catch::Contains;

TEST_CASE("the frozen settings of version 1 open whole") {
    const TempFolder folder;
    std::filesystem::copy(Path(FROZEN_FOLDER) / "version_1/settings.json", folder / "settings.json");
    const PreferenceFile file(folder / "settings.json");
    CHECK(file.warnings.empty());
    CHECK(file.values == Preferences{.recent = {"/art/world.mipwright", "/art/草 é/tiles"},
                                     .window = Rect{40, 20, 1200, 690},
                                     .maximised = true,
                                     .scale = 1.25,
                                     .panes = {{"mips", {200, 310}}, {"distance", {210, 320}}, {"atlas", {260, 380}}}});
}

TEST_CASE("settings come back as they were written, with the keys that we do not know") {
    const TempFolder folder;
    write_text(folder / "settings.json", "\xEF\xBB\xBF{\"format\": \"mipwright-settings\",\r\n\"theme\": \"teal\"}");
    PreferenceFile file(folder / "settings.json");
    for (int index = 0; index < 20; ++index) {
        file.values.remember(folder / std::to_string(index % 15));
    }
    file.values.scale = 2;
    CHECK_FALSE(file.keep(true));
    CHECK(file.values.recent.size() == 12);
    CHECK(file.values.recent.front().filename() == "4");
    CHECK(PreferenceFile(folder / "settings.json").values == file.values);
    CHECK_THAT(text_of(folder / "settings.json"), Contains("teal"));
}

TEST_CASE("damaged settings are set aside whole") {
    const std::string text = GENERATE(
        as<std::string>(), "", "[]", "{\"format\": \"mipwright-settings\", ", R"({"format": "mipwright-project"})",
        R"({"format": "mipwright-settings", "scale": "big"})", R"({"format": "mipwright-settings", "window": [1, 2]})",
        R"({"format": "mipwright-settings", "recent": [3]})");
    const TempFolder folder;
    write_text(folder / "settings.json", text);
    const PreferenceFile file(folder / "settings.json");
    CHECK(file.values == Preferences());
    REQUIRE(file.warnings.size() == 1);
    CHECK_THAT(file.warnings.front().text(), Contains("settings.json: the settings are damaged"));
    CHECK(std::filesystem::file_size(folder / "settings.damaged.json") == text.size());
}
