#include "support.h"

#include <catch2/catch.hpp>

using namespace mipwright;
using namespace mipwright::testing;
using Catch::Contains;

TEST_CASE("a group's IDs go to its own new blocks and to no others") {
    Project project = edited(project_of(3), DefineGroup{.name = "rock", .ids = IdRange{4, 5}, .joining = {1}});
    CHECK(project.find_block(1)->group == "rock");
    project = edited(edited(project, DuplicateBlock{2}), DuplicateBlock{1});
    CHECK(project.find_block(6)->name == "block_1_2");
    CHECK(project.find_block(4)->name == "block_0_2");
    CHECK(renumbering_into_group(project, {1, 4}, "rock").new_ids == std::map<BlockId, BlockId>{{1, 5}});

    project = edited(edited(project, DuplicateBlock{1}), DeleteBlocks{{5}});
    CHECK(renumbering_into_group(project, {1}, "rock").new_ids.at(1) == 5);
    CHECK_THAT(input_error_of([&] { project = edited(project, DuplicateBlock{1}); }), Contains("no free ID in 4-5"));
    CHECK_THAT(input_error_of([&] {
                   project = edited(project, DefineGroup{.name = "wood", .ids = IdRange{5, 9}});
               }),
               Contains("\"rock\" owns"));
    CHECK(edited(project, DefineGroup{"rock", "stone"}).find_block(4)->group == "stone");
}

TEST_CASE("a paste makes the layers of a deleted block again") {
    const Project layered = edited(project_of(2), LayerCells{{}, CellId{1}, {{CellId{0}}, {CellId{1}, Tint(7)}}});
    const Project pasted =
        edited(edited(layered, DeleteBlocks{{2}}), PasteBlocks{{{*layered.find_block(2)}, layered.cells}});
    CHECK(layers_of(pasted, cell_with(pasted, faces_of(pasted, 3)[0])) ==
          std::vector<Layer>{{CellId{0}}, {CellId{1}, Tint(7)}});
}

TEST_CASE("a paste knows its cells by what they are and not by their numbers") {
    const Project project = project_of(3);
    const CopiedBlocks copied{{*project.find_block(3)}, project.cells};
    CHECK(faces_of(edited(project, PasteFaces{copied, {1}}), 1) == faces_of(project, 3));
    const Project other = edited(edited(project, RemoveCells{{CellId{2}}}), CutCell{CellId{0}, 1, 2});
    REQUIRE(other.find_cell(CellId{2}) != nullptr);
    CHECK_THAT(input_error_of([&] { static_cast<void>(edited(other, PasteBlocks{copied})); }), Contains("cell_2"));
}
