#include "blocks/states.h"
#include "project/project_file.h"
#include "project/project_merge.h"
#include "random_edits.h"

#include <catch2/catch.hpp>

using namespace mipwright;
using namespace mipwright::testing;

namespace {

std::map<std::string, StateNumber> numbers_of(const Project& project, BlockId id) {
    const Appearance& appearance = *block_with(project, id).appearance;
    std::map<std::string, StateNumber> numbers;
    for (const BlockState& state : appearance.states) {
        numbers[appearance.key_of(state)] = state.number;
    }
    return numbers;
}

}  // namespace

TEST_CASE("states keep their numbers as names and values come and go") {
    using Numbers = std::map<std::string, StateNumber>;
    Project project = edited(project_of(1), SetStateName{{1}, "", "age = 0, 1, 2"});
    project = edited(project, SetStateName{{1}, "age", "age = 0, 2"});
    project = edited(project, SetStateName{{1}, "age", "age = 0, 2, 3"});
    CHECK(numbers_of(project, 1) == Numbers{{"age=0", 0}, {"age=2", 2}, {"age=3", 3}});
    project = edited(project, SetStateName{{1}, "age", "age = 0, 1, 2, 3"});
    CHECK(numbers_of(edited(project, SetStateName{{1}, "age", "age = 1, 2, 3, 4"}), 1) ==
          Numbers{{"age=1", 0}, {"age=2", 1}, {"age=3", 2}, {"age=4", 3}});
    CHECK(numbers_of(edited(project, SetStateName{{1}, "age", "age = 0, 2, 3, 9"}), 1) ==
          Numbers{{"age=0", 0}, {"age=2", 2}, {"age=3", 3}, {"age=9", 4}});
    project = edited(project, SetStateName{{1}, "age", "stage = seed, 1, 2, 3"});
    CHECK(numbers_of(project, 1) == Numbers{{"stage=seed", 0}, {"stage=1", 1}, {"stage=2", 2}, {"stage=3", 3}});
    project = edited(project, SetStateName{{1}, "", "wet"});
    CHECK(numbers_of(project, 1).at("stage=2,wet=false") == 2);
    CHECK(numbers_of(project, 1).at("stage=2,wet=true") == 6);
    CHECK_THAT(input_error_of([&] {
                   static_cast<void>(edited(project, SetStateName{{1}, "", "a = 1, 1"}));
               }),
               Catch::Contains("differ"));
}

TEST_CASE("blocks are combined in the order of their numbers and stay in the grid") {
    Project project = edited(project_of(12), CombineBlocks{{12, 3, 11, 2}});
    CHECK(block_with(project, 2).name == "block");
    CHECK(numbers_of(project, 2) ==
          std::map<std::string, StateNumber>{{"age=1", 0}, {"age=2", 1}, {"age=10", 2}, {"age=11", 3}});
    CHECK(block_with(project, 2).appearance->state(2).variants[0].faces[0].cell == CellId{10});
    CHECK(project.retired_ids == std::set{3, 11, 12});
    CHECK(std::pair(project.instances->back().block, project.instances->back().state) == std::pair(2, 3));
}

TEST_CASE("two branches' models and states are merged whole") {
    const Project base = project_of(2);
    const auto resized = [](const Project& project, BlockId id, float top) {
        const Shared<Model>& model = block_with(project, id).shape().parts[0].model;
        ModelBox box = model->boxes[0];
        box.to.y = top;
        return edited(project, SetBox{id, model, 0, box});
    };
    const Project ours = edited(resized(base, 1, 3), FaceFourWays{{1}});
    const MergedProject both = merge_projects({base, ours, resized(base, 2, 5)});
    CHECK(both.conflicts.empty());
    CHECK(both.project.blocks == resized(ours, 2, 5).blocks);
    CHECK(merge_projects({base, ours, edited(base, SetStateName{{1}, "", "lit"})}).conflicts.size() == 1);
}
