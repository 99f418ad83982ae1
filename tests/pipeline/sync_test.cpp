#include "importers/importers.h"
#include "pipeline/baking.h"
#include "pipeline/project_files.h"
#include "pipeline/sync.h"
#include "project/project_file.h"
#include "support.h"

#include <catch2/catch.hpp>
#include <fmt/format.h>

using namespace mipwright;
using namespace mipwright::testing;
namespace fs = std::filesystem;

namespace {

// A folder of tiles that an artist works on, and what must hold of its project.
struct Studio {
    explicit Studio(unsigned seed) : random(seed) {
        paint("first");
        project = new_atlas({.path = folder / "tiles"}, {}, images, progress).project;
    }

    [[nodiscard]] Path file_of(const std::string& name) const { return folder / "tiles" / (name + ".png"); }

    void paint(const std::string& name) {
        tiles[name] = noise({4, 4}, random);
        write_png(file_of(name), tiles[name]);
    }

    std::string any_name() {
        return fmt::format("{}t{}{}", random.one_of<std::string>({"", "", "a/"}), random.between(0, 25),
                           random.one_of<std::string>({"", "", "_top", "_side"}));
    }

    void change_a_file() {
        const std::string some = std::next(tiles.begin(), random.between(0, static_cast<int>(tiles.size()) - 1))->first;
        const std::string other = any_name();
        const int choice = random.between(0, 4);
        if (choice <= 1) {
            paint(choice == 0 ? some : other);
        } else if (choice == 2 && tiles.size() > 1) {
            fs::remove(file_of(some));
            tiles.erase(some);
        } else if (!tiles.contains(other)) {
            fs::create_directories(file_of(other).parent_path());
            fs::rename(file_of(some), file_of(other));
            tiles[other] = tiles.extract(some).mapped();
        }
    }

    TempFolder folder;
    Random random;
    ImageCache images{0};
    Progress progress;
    std::map<std::string, Image> tiles;
    Project project;
};

bool has_the_same_texels(const BakedAtlas& first, const BakedAtlas& second) {
    const auto is_same = [](const Plane& one, const Plane& other) {
        return one.stored.whole().layers == other.stored.whole().layers && one.plain.layer() == other.plain.layer();
    };
    return std::ranges::equal(first.pages, second.pages, [&](const BakedPage& one, const BakedPage& other) {
        return is_same(one.colour, other.colour) &&
               is_same(one.maps.at(MapRole::Normal), other.maps.at(MapRole::Normal));
    });
}

}  // namespace

TEST_CASE("whatever happens to the tiles no block's ID changes and none is reused") {
    Studio studio(GENERATE(1U, 2U, 3U, 4U));
    Project& project = studio.project;
    std::map<BlockId, std::string> living;
    std::set<BlockId> deleted;
    std::size_t renames = 0;
    for (int step = 0; step < 300; ++step) {
        const int choice = studio.random.between(0, 11);
        if (choice < 7) {
            studio.change_a_file();
        } else if (choice < 10) {
            const Synced synced = sync_atlas(project, studio.images, studio.progress);
            project = synced.project;
            renames += synced.changes.renamed.size();
            std::map<std::string, std::uint64_t> present;
            for (const Cell& cell : *project.cells) {
                if (!cell.art.gone) {
                    present[cell.source_key()] = cell.fingerprint.hash;
                }
            }
            REQUIRE(std::ranges::equal(present, studio.tiles, [](const auto& cell, const auto& tile) {
                return cell.first == tile.first && cell.second == Fingerprint::of(tile.second).hash;
            }));
            REQUIRE(sync_atlas(project, studio.images, studio.progress).project == project);
        } else if (choice == 10) {
            save_project(project, studio.folder / "world.mipwright");
            const Project saved = std::exchange(project, load_project(studio.folder / "world.mipwright"));
            REQUIRE(project_text(project, {}) == project_text(saved, {}));
        } else if (project.blocks->size() > 1) {
            const BlockId id = studio.random.one_of(*project.blocks).id;
            project = edited(project, DeleteBlocks{{id}});
            living.erase(id);
            deleted.insert(id);
        }
        for (const auto& [id, name] : living) {
            REQUIRE(block_with(project, id).name == name);
        }
        for (const Block& block : *project.blocks) {
            REQUIRE_FALSE(deleted.contains(block.id));
            living[block.id] = block.name;
        }
    }
    CHECK(renames > 5);
    CHECK(living.size() + deleted.size() > 15);
}

TEST_CASE("a sync leaves what the user has changed or deleted") {
    Studio studio(1);
    studio.paint("second");
    Project project = sync_atlas(studio.project, studio.images, studio.progress).project;
    project = edited(edited(project, assign_face(1, 0, CellId{1})), DeleteBlocks{{2}});
    studio.paint("first_top");
    studio.paint("first_side");
    project = sync_atlas(project, studio.images, studio.progress).project;
    CHECK(project.blocks->size() == 1);
    CHECK(project.find_cell(faces_of(project, 1)[0])->name == "second");
    CHECK(project.find_cell(faces_of(project, 1)[2])->name == "first_side");
}

TEST_CASE("patching a repainted tile gives the texels of a whole bake") {
    Studio studio(2);
    const auto paint = [&](int tile, const char* ending) {
        const Size size = tile % 9 == 0 ? Size{37, 20} : Size{8, 8};
        write_png(studio.file_of(fmt::format("t{}{}", tile, ending)), noise(size, studio.random));
    };
    for (int tile = 0; tile < 60; ++tile) {
        paint(tile, "");
    }
    paint(3, "_n");
    Project project = sync_atlas(studio.project, studio.images, studio.progress).project;
    project.settings.layout =
        GENERATE(LayoutSettings{}, LayoutSettings{.gutter = 1, .page_size = 64}, LayoutSettings{.array = true});
    project.settings.mips.format = GENERATE(PixelFormat::Rgba8, PixelFormat::Bc1);
    BakeReport report = bake_project(project, studio.images, studio.progress);
    int patched = 0;
    for (const int tile : {3, 9, 20, 3, 59, 0}) {
        paint(tile, tile == 3 ? "_n" : "");
        report = bake_project(project, studio.images, studio.progress, report);
        patched += std::ranges::any_of(report.atlas->pages,
                                       [](const BakedPage& page) { return !page.colour.stored.patches().empty(); })
                       ? 1
                       : 0;
        REQUIRE(has_the_same_texels(*report.atlas, *bake_project(project, studio.images, studio.progress).atlas));
    }
    CHECK(patched > 0);
}

TEST_CASE("a bake reads only the repainted tile again, also when the list of files has shifted") {
    Studio studio(3);
    for (const char* name : {"a", "b", "b_n", "c"}) {
        studio.paint(name);
    }
    Project project = sync_atlas(studio.project, studio.images, studio.progress).project;
    const BakeReport before = bake_project(project, studio.images, studio.progress);
    if (GENERATE(false, true)) {
        studio.paint("a_n");
        project = sync_atlas(project, studio.images, studio.progress).project;
    }
    studio.paint("c");
    studio.images.clear();
    const BakeReport after = bake_project(project, studio.images, studio.progress, before);

    const auto is_shared = [&](std::string_view name) {
        const auto cell = std::ranges::find(*project.cells, name, &Cell::name) - project.cells->begin();
        return after.atlas->cells.at(cell).colour.image == before.atlas->cells.at(cell).colour.image;
    };
    CHECK(is_shared("b"));
    CHECK_FALSE(is_shared("c"));
    CHECK(has_the_same_texels(*after.atlas, *bake_project(project, studio.images, studio.progress).atlas));
}
