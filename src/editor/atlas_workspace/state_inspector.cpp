#include "atlas_workspace/state_inspector.h"

#include "base/text.h"
#include "blocks/joined_tiles.h"
#include "blocks/joins.h"
#include "blocks/states.h"
#include "widgets/widgets.h"

#include <fmt/format.h>

namespace mipwright {
namespace {

void draw_joined_tiles(Frame& frame, const Block& block) {
    const std::size_t count = block.appearance->joined_tiles.size();
    const auto label = [](std::size_t tiles) { return tiles == 0 ? "none" : counted(tiles, "tile"); };
    property("Joined tiles",
             "Takes the cube's border off towards neighbours of the same block, as for connected glass. "
             "47 tiles keep inner corners, and 16 do not");
    combo({"Joined tiles", label(count)}, [&] {
        for (const std::size_t tiles : {std::size_t{0}, edge_tile_count, blob_tile_count}) {
            if (option("Joined tiles", label(tiles), tiles == count) && tiles != count) {
                frame.edit(MakeJoinedTiles{frame.selection.blocks(), tiles});
            }
        }
    });
    const std::size_t selected = frame.selection.also.size() + 1;
    if ((selected == edge_tile_count || selected == blob_tile_count) &&
        button({.label = "Use these as one set",
                .tip = "Make one block whose joined tiles are these, in the order of their names",
                .width = ImGui::GetContentRegionAvail().x})) {
        frame.edit(CombineAsJoinedTiles{frame.selection.blocks()});
    }
}

}  // namespace

void draw_state_choice(Frame& frame, AtlasState& state, const Block& block) {
    const Appearance& appearance = *block.appearance;
    const BlockState& chosen = frame.selection.state_in(frame.project);
    const std::vector<Direction> joined = appearance.joins ? join_directions(appearance) : std::vector<Direction>();
    for (std::size_t index = 0; index < appearance.state_names.size(); ++index) {
        const std::string& name = appearance.state_names[index];
        // The neighbours choose these.
        if (std::ranges::count(joined, direction_named(name), [](Direction one) { return std::optional(one); }) > 0) {
            continue;
        }
        const std::string landmark = "state/" + name;
        ImGui::PushID(static_cast<int>(index));
        property(name, "Chooses the state that you edit and paint. N goes to the next");
        combo({landmark, chosen.values[index].empty() ? "any" : chosen.values[index]}, [&] {
            for (const std::string& value : values_of(appearance, index)) {
                if (option(landmark, value, value == chosen.values[index])) {
                    choose_state(frame, state, nearest_state(appearance, chosen, index, value).number);
                }
            }
        });
        ImGui::PopID();
    }
}

void StateInspector::draw_names(Frame& frame, const Block& block) {
    const Appearance& appearance = *block.appearance;
    const auto setter = [blocks = frame.selection.blocks()](const std::string& name) {
        return [=](const std::string& text) { return SetStateName{blocks, name, text}; };
    };
    ImGui::PushID(block.id);
    for (std::size_t index = 0; index < appearance.state_names.size(); ++index) {
        const std::string& name = appearance.state_names[index];
        ImGui::PushID(name.c_str());
        ImGui::SetNextItemWidth(-icon_button_width - 2);
        fields_.draw("states/" + name, fmt::format("{} = {}", name, fmt::join(values_of(appearance, index), ", ")),
                     setter(name));
        if (icon_button(icon::close, "Remove states", "Keep only the states with its first value")) {
            frame.edit(setter(name)(""));
        }
        ImGui::PopID();
    }
    ImGui::SetNextItemWidth(-FLT_MIN);
    fields_.draw("New states", "", setter(""), "Add states, such as lit = false, true");
    ImGui::PopID();
}

void StateInspector::draw_joining(Frame& frame, const Block& block) {
    const std::optional<Joins>& joins = block.appearance->joins;
    const std::array<std::pair<std::string_view, std::optional<Joins>>, 3> choices{
        {{"nothing", std::nullopt},
         {"its group", Joins{joins ? joins->group : "", false}},
         {"its group, and solid cubes", Joins{joins ? joins->group : "", true}}}};
    property("Joins", "The neighbours that choose its north, east, south and west in the grid");
    combo({"Joins", std::ranges::find(choices, joins, [](const auto& choice) { return choice.second; })->first}, [&] {
        for (const auto& [label, choice] : choices) {
            if (option("Joins", label, choice == joins)) {
                frame.edit(SetJoins{frame.selection.blocks(), choice});
            }
        }
    });
    if (joins) {
        property("Group", "Blocks with the same word here join each other");
        ImGui::PushID(block.id);
        fields_.draw(
            "Group", joins->group,
            [blocks = frame.selection.blocks(), solid = joins->solid](const std::string& group) {
                return SetJoins{blocks, Joins{trimmed(group), solid}};
            },
            "only itself");
        ImGui::PopID();
    }
}

void StateInspector::draw(Frame& frame, AtlasState& state) {
    const Block* block = block_to_inspect(frame);
    if (block == nullptr) {
        return;
    }
    const Appearance& appearance = *block->appearance;
    wrapped_text(appearance.state_names.empty()
                     ? fmt::format("{} has one look. States give it more under one ID.", block->name)
                     : fmt::format("{} has {}. This is number {}.", block->name,
                                   counted(appearance.states.size(), "state"), frame.selection.state));
    draw_names(frame, *block);
    const float width = std::floor((ImGui::GetContentRegionAvail().x - 2) / 2);
    if (button({.icon = icon::turn,
                .label = "Faces four ways",
                .tip = "Add the states north, east, south and west. Its north side is its front",
                .enabled = !find_state_name(appearance, "facing"),
                .width = width})) {
        frame.edit(FaceFourWays{frame.selection.blocks()});
    }
    ImGui::SameLine(0, 2);
    const Button combine = button_for(Command::CombineBlocks);
    if (button(
            {combine.icon, "Combine blocks", combine.tip, false, frame.allows(Command::CombineBlocks), false, width})) {
        frame.commands.push_back(Command::CombineBlocks);
    }
    if (std::ranges::any_of(appearance.state_names, is_about_placement)) {
        property("A face changes",
                 "Whether a new cell, turn or tint also goes to the states that differ only in how the block stands");
        int alone = state.edits_state_alone ? 1 : 0;
        segments(std::array{Button{.label = "In every position"}, Button{.label = "In one"}}, alone,
                 ImGui::GetContentRegionAvail().x);
        state.edits_state_alone = alone == 1;
    }
    if (!join_directions(appearance).empty()) {
        draw_joining(frame, *block);
    }
    if (block->shape() == *cube_shape()) {
        draw_joined_tiles(frame, *block);
    }
}

}  // namespace mipwright
