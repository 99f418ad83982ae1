#include "blocks/orientation.h"
#include "platform/files.h"
#include "project/grid.h"
#include "project/history.h"
#include "project/project_file.h"
#include "random_edits.h"

#include <catch2/catch.hpp>
#include <glm/geometric.hpp>
#include <glm/matrix.hpp>

using namespace mipwright;
using namespace mipwright::testing;
using Catch::Contains;

namespace {

std::string refusal(const Project& project, const Edit& edit) {
    return input_error_of([&] { static_cast<void>(edited(project, edit)); });
}

}  // namespace

TEST_CASE("a clash of IDs or names is refused and names the other block") {
    const Project project = project_of(3);
    CHECK_THAT(refusal(project, set_block_id(1, 3)), Contains("ID 3") && Contains("block_2"));
    CHECK_THAT(refusal(project, RenameBlock{1, " block_1 "}), Contains("block_1") && Contains("ID 2"));
    CHECK_THAT(refusal(project, RenameBlock{1, "  "}), Contains("needs a name"));
    CHECK_THAT(refusal(project, set_block_id(1, max_block_id + 1)), Contains("16777215"));
    CHECK(edited(project, set_block_id(1, 1)) == project);
}

TEST_CASE("instances follow a new ID and go with their block") {
    const Project renumbered = edited(project_of(3), set_block_id(1, 40));
    CHECK(renumbered.find_instance({0, 0, 0})->block == 40);
    CHECK(renumbered.find_block(40)->name == "block_0");
    const Project without = edited(renumbered, DeleteBlocks{{40}});
    CHECK(without.find_instance({0, 0, 0}) == nullptr);
    CHECK(without.instances->size() == 2);
}

TEST_CASE("an ID is handed out again only on the user's order") {
    Project project = edited(edited(project_of(3), DeleteBlocks{{3}}), DuplicateBlock{1});
    CHECK(project.blocks->back().id == 4);
    CHECK(project.blocks->back().name == "block_0_2");
    project = edited(project, set_block_id(4, 3));
    CHECK(project.find_block(3) != nullptr);
    CHECK(next_block_id(project) == 5);
    CHECK(next_block_id(edited(project, set_block_id(3, max_block_id))) == 5);
}

TEST_CASE("a change of shape keeps the top and the bottom and a side") {
    Project project = edited(edited(project_of(3), assign_face(1, 0, CellId{1})), assign_face(1, 1, CellId{2}));
    project = edited(project, SetBlockShape{{1}, &shape_kind("hex")});
    CHECK(faces_of(project, 1) == std::vector{CellId{1}, CellId{2}, CellId{0}});
}

TEST_CASE("a tile that replaces one that is gone takes its place among layers") {
    Project project = edited(project_of(3), LayerCells{{1}, CellId{0}, {{CellId{0}}, {CellId{1}}}});
    own_cell(project, CellId{1}).art.gone = true;
    project = edited(project, JoinCells{CellId{1}, CellId{2}});
    CHECK(layers_of(project, cell_with(project, faces_of(project, 1).front())) ==
          std::vector<Layer>{{CellId{0}}, {CellId{2}}});
    CHECK(project.find_cell(CellId{1}) == nullptr);
}

TEST_CASE("a fill reaches only what touches by a face") {
    Project project = edited(edited(project_of(2), ClearGrid{}),
                             PaintInstances{{{0, 0, 0}, {1, 0, 0}, {1, 1, 0}, {2, 0, 1}, {3, 0, 0}}, 1});
    project = edited(project, PaintInstances{{{2, 0, 0}, {grid_limit + 1, 0, 0}}, 2});
    CHECK(connected_positions(project, {0, 0, 0}).size() == 3);
    CHECK(project.instances->size() == 6);
}

TEST_CASE("the 24 orientations are the rotations of a cube in their documented order") {
    const std::array<glm::vec3, 6> tops{{{0, 1, 0}, {0, -1, 0}, {0, 0, -1}, {0, 0, 1}, {1, 0, 0}, {-1, 0, 0}}};
    for (int orientation = 0; orientation < orientation_count; ++orientation) {
        CHECK(glm::determinant(rotation_of(orientation)) == 1);
        CHECK(rotation_of(orientation) * glm::vec3(0, 1, 0) == tops.at(orientation / 4));
    }
    CHECK(rotation_of(1) * glm::vec3(1, 0, 0) == glm::vec3(0, 0, -1));

    std::set<int> reached{0};
    for (int round = 0; round < 8; ++round) {
        for (const int orientation : std::set(reached)) {
            reached.insert({turned(orientation, {0, 1, 0}), turned(orientation, {1, 0, 0})});
        }
    }
    CHECK(reached.size() == 24);
    CHECK(*reached.rbegin() == 23);
}

TEST_CASE("a drag is one step and none if it ends where it began") {
    History history(project_of(1));
    const auto drag_to = [&](double bias, History::Gesture gesture) {
        history.record(edited(history.current(), SetSettings{{.sampler = {.lod_bias = bias}}}), "drag", gesture);
    };
    drag_to(1, 7);
    drag_to(2, 7);
    drag_to(3, 8);
    drag_to(2, 8);
    history.go_to(history.cursor() - 1);
    CHECK(history.current() == project_of(1));
    CHECK(history.undo_label().empty());
    history.go_to(history.cursor() + 1);
    CHECK(history.current().settings.sampler.lod_bias == 2);
    CHECK(history.redo_label().empty());
}

TEST_CASE("random edits survive a save and all undo and redo") {
    Random random(GENERATE(1U, 2U, 3U, 4U));
    History history(project_of(4));
    std::vector<Project> steps{history.current()};
    for (int count = 0; count < 250; ++count) {
        const Edit edit = random_edit(history.current(), random);
        if (refusal(history.current(), edit) == "no error") {
            history.record(edited(history.current(), edit), label_of(edit));
        }
        if (history.current() != steps.back()) {
            steps.push_back(history.current());
        }
        const Path file = resolved("/nowhere/projects/world.mipwright");
        const Project read = parse_project(project_text(history.current(), file), file);
        REQUIRE(read == with_cells_renumbered(history.current()));
    }
    REQUIRE(steps.size() > 100);
    for (std::size_t step = steps.size(); step > 0; --step) {
        history.go_to(step - 1);
        REQUIRE(history.current() == steps[step - 1]);
    }
    for (const Project& step : steps) {
        REQUIRE(history.current() == step);
        history.go_to(history.cursor() + 1);
    }
}

TEST_CASE("a step holds only what it changed and the oldest go past the budget") {
    constexpr std::size_t budget = 100'000;
    History history(project_of(5000), budget);
    for (int step = 1; step <= 200; ++step) {
        history.record(edited(history.current(), assign_face(step, 0, CellId{4999})), "assign");
        REQUIRE(history.bytes() <= budget);
    }
    // One copy of the blocks alone would be over the budget.
    const auto kept = static_cast<int>(history.cursor());
    REQUIRE((kept > 20 && kept < 200));
    history.go_to(0);
    CHECK(history.current().find_block(200 - kept)->appearance->look().faces[0].cell == CellId{4999});
    CHECK(history.current().find_block(201 - kept)->appearance->look().faces[0].cell == CellId{200 - kept});
}
