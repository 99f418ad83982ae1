#include "project/project_file.h"
#include "project/project_merge.h"
#include "random_edits.h"

#include <catch2/catch.hpp>

using namespace mipwright;
using namespace mipwright::testing;

namespace {

Project after_random_edits(Project project, int count, Random& random) {
    for (int step = 0; step < count; ++step) {
        try {
            project = edited(project, random_edit(project, random));
        } catch (const InputError&) {
            continue;
        }
    }
    return project;
}

MergedProject merged(const Project& base, const Edit& ours, const Edit& theirs,
                     const std::set<std::string>& wins = {}) {
    return merge_projects({base, edited(base, ours), edited(base, theirs)}, wins);
}

}  // namespace

TEST_CASE("merging with a side that has changed nothing gives the other") {
    Random random(GENERATE(range(1U, 41U)));
    const Project base = after_random_edits(project_of(5), 10, random);
    const Project changed = after_random_edits(base, 6, random);
    for (const MergeSides& sides : {MergeSides{base, changed, base}, {base, base, changed}, {base, changed, changed}}) {
        const MergedProject result = merge_projects(sides);
        CHECK(result.conflicts.empty());
        CHECK(project_text(result.project, {}) == project_text(changed, {}));
    }
}

TEST_CASE("any two sides merge and their marks lead back to each choice") {
    Random random(GENERATE(range(1U, 61U)));
    const Project base = after_random_edits(project_of(3), 3, random);
    const MergeSides sides{base, after_random_edits(base, 8, random), after_random_edits(base, 8, random)};
    const MergedProject ours = merge_projects(sides);
    std::set<std::string> subjects;
    std::ranges::transform(ours.conflicts, std::inserter(subjects, subjects.end()), &MergeConflict::subject);
    const MergedProject theirs = merge_projects(sides, subjects);
    const MergeSides marked = MergeSides::in(conflict_text(ours.project, theirs.project), {});
    CHECK(marked.ours.blocks == with_cells_renumbered(ours.project).blocks);
    CHECK(marked.theirs.blocks == with_cells_renumbered(theirs.project).blocks);
    CHECK(merge_projects(marked).project.blocks->size() >= ours.project.blocks->size());
}

TEST_CASE("changes to different parts of one block are both kept") {
    const Project base = project_of(3);
    const Edit top = assign_face(1, 0, CellId{2});
    for (const Edit& other :
         std::vector<Edit>{assign_face(1, 1, CellId{1}), RenameBlock{1, "sky"}, set_block_id(1, 9),
                           SetBlockShape{{1}, &shape_kind("slab")}, SetProperty{{1}, "hard", true}}) {
        const MergedProject result = merged(base, top, other);
        CHECK(result.conflicts.empty());
        CHECK(result.project.blocks == edited(edited(base, top), other).blocks);
    }
}

TEST_CASE("a true conflict names its block and goes the way that is chosen") {
    const Project base = project_of(3);
    const Edit ours = assign_face(1, 0, CellId{2});
    for (const Edit& theirs :
         std::vector<Edit>{assign_face(1, 0, CellId{1}), DeleteBlocks{{1}}, SetBlockShape{{1}, &shape_kind("cross")}}) {
        const MergedProject result = merged(base, ours, theirs);
        REQUIRE(result.conflicts.size() == 1);
        CHECK(result.conflicts.front().subject == "the block \"block_0\"");
        CHECK(result.project.blocks == edited(base, ours).blocks);
        CHECK(merged(base, ours, theirs, {result.conflicts.front().subject}).project.blocks ==
              edited(base, theirs).blocks);
    }
    CHECK(merged(base, set_block_id(1, 9), set_block_id(2, 9)).conflicts.at(0).subject == "the ID 9");
}

TEST_CASE("a new block does not get an ID that the other side has used and retired") {
    const Project base = project_of(3);
    const Project ours = edited(edited(base, AddBlock{CellId{0}}), DeleteBlocks{{4}});
    const Project theirs = edited(edited(base, AddBlock{CellId{1}}), PaintInstances{{{0, 5, 0}}, 4});
    const Project result = merge_projects({base, ours, theirs}).project;
    CHECK(result.find_block(4) == nullptr);
    CHECK(result.find_block(5)->name == "cell_1");
    CHECK(result.find_instance({0, 5, 0})->block == 5);
}

TEST_CASE("a stack keeps its layers where the other side knows their tiles by other uids") {
    const Project ours = project_of(2);
    Project theirs = ours;
    for (Cell& cell : theirs.cells.own()) {
        cell.uid = cell.name + "~1";
    }
    const std::vector<Layer> layers{{CellId{0}}, {CellId{1}}};
    theirs = edited(edited(theirs, AddBlock{CellId{0}}), LayerCells{{3}, CellId{0}, layers});
    const Project result = merge_projects({std::nullopt, ours, theirs}).project;
    CHECK(layers_of(result, cell_with(result, faces_of(result, 3).front())) == layers);
}
