#include "blocks/shape_kinds.h"

#include "blocks/states.h"
#include "blocks/stock_models.h"

#include <algorithm>

namespace mipwright {
namespace {

using Parts = std::vector<ShapePart>;
using Values = ShapeKind::Values;

const std::vector<std::string>& compass() {
    static const std::vector<std::string> ways{"north", "east", "south", "west"};
    return ways;
}

int turns_of(const std::string& way) {
    return static_cast<int>(std::ranges::find(compass(), way) - compass().begin());
}

// A post, if there is one, and an arm towards each neighbour.
Parts with_arms(const Values& values, const char* post, const char* arm, const char* no_arm = nullptr) {
    Parts parts = post != nullptr ? Parts{{stock_model(post)}} : Parts();
    for (const std::string& way : compass()) {
        if (const char* model = values.at(way) == "true" ? arm : no_arm) {
            parts.push_back({stock_model(model), turns_of(way), 0, true});
        }
    }
    return parts;
}

Parts wall_parts(const Values& values) {
    const bool is_straight = values.at("north") == values.at("south") && values.at("east") == values.at("west") &&
                             values.at("north") != values.at("east");
    return with_arms(values, is_straight ? nullptr : "wall_post", "wall_side");
}

Parts slab_parts(const Values& values) {
    const std::string& type = values.at("type");
    return {{stock_model(type == "bottom" ? "slab" : (type == "top" ? "slab_top" : "cube"))}};
}

// The stock stairs rise to the east, and their corners lie to the right.
Parts stair_parts(const Values& values) {
    const std::string& shape = values.at("shape");
    const bool hangs = values.at("half") == "top";
    const int corner_turns = shape == "straight" ? 0 : (hangs ? 1 : 0) - (shape.ends_with("left") ? 1 : 0);
    return {{stock_model("stairs_" + shape.substr(0, shape.find('_'))),
             (turns_of(values.at("facing")) + corner_turns + 3) % 4, hangs ? 2 : 0, true}};
}

Parts ramp_parts(const Values& values) {
    const int upside_down = values.at("half") == "top" ? 2 : 0;
    return {{stock_model("ramp"), (turns_of(values.at("facing")) + upside_down) % 4, upside_down, true}};
}

// An open door is the closed door of the other hand, in the side that it hangs on.
Parts door_parts(const Values& values) {
    const bool is_right = values.at("hinge") == "right";
    const bool is_open = values.at("open") == "true";
    return {{.model = stock_model("door_" + (values.contains("half") ? values.at("half") : "tall")),
             .y_turns = (turns_of(values.at("facing")) + (is_open ? (is_right ? 3 : 1) : 0)) % 4,
             .mirrored = is_right != is_open}};
}

Parts trapdoor_parts(const Values& values) {
    return {{stock_model("trapdoor_" + (values.at("open") == "true" ? "open" : values.at("half"))),
             turns_of(values.at("facing"))}};
}

Parts torch_parts(const Values& values) {
    const std::string& way = values.at("facing");
    return {way == "up" ? ShapePart{stock_model("torch")}
                        : ShapePart{stock_model("torch_wall"), (turns_of(way) + 3) % 4}};
}

Parts parts_of(const ShapeKind& kind, const Appearance& appearance, const BlockState& state) {
    Values values;
    for (const auto& name : kind.state_names) {
        values[name.first] = state.values[find_state_name(appearance, name.first).value()];
    }
    return kind.parts != nullptr ? kind.parts(values) : Parts{{stock_model(kind.name)}};
}

bool is_one_model_turned(const Appearance& appearance) {
    const std::vector<ShapePart>& first = appearance.look().shape->parts;
    bool is_so = first.size() == 1;
    appearance.for_each_variant([&](const Variant& variant) {
        is_so = is_so && variant.shape->parts.size() == 1 && variant.shape->parts[0].model == first[0].model;
    });
    return is_so;
}

}  // namespace

const std::vector<ShapeKind>& shape_kinds() {
    static const std::vector<ShapeKind> kinds = [] {
        using Name = decltype(ShapeKind::state_names)::value_type;
        const std::vector<std::string> no_yes{"false", "true"};
        const Name facing{"facing", compass()};
        const Name half{"half", {"bottom", "top"}};
        const Name hinge{"hinge", {"left", "right"}};
        const Name open{"open", no_yes};
        const std::vector<Name> arms{{"north", no_yes}, {"east", no_yes}, {"south", no_yes}, {"west", no_yes}};
        return std::vector<ShapeKind>{
            {"cube", "Cube"},
            {"hex", "Hexagonal prism"},
            {"slab", "Slab"},
            {"stairs", "Stairs"},
            {"cross", "Crossed plant"},
            {"crop", "Crop"},
            {"carpet", "Carpet"},
            {"slabs", "Slab, all positions", {{"type", {"bottom", "top", "double"}}}, slab_parts},
            {"all_stairs",
             "Stairs, all positions",
             {facing, half, {"shape", {"straight", "inner_left", "inner_right", "outer_left", "outer_right"}}},
             stair_parts},
            {"ramp", "Ramp", {facing, half}, ramp_parts},
            {"fence", "Fence", arms, [](const Values& values) { return with_arms(values, "fence_post", "fence_side"); },
             Joins{"fence", true}},
            {"wall", "Wall", arms, wall_parts, Joins{"wall", true}},
            {"pane", "Pane", arms,
             [](const Values& values) { return with_arms(values, "pane_post", "pane_side", "pane_end"); },
             Joins{"wall", true}},
            {"door", "Door, in two halves", {{"half", {"lower", "upper"}}, facing, hinge, open}, door_parts},
            {"tall_door", "Door, one picture", {facing, hinge, open}, door_parts},
            {"trapdoor", "Trapdoor", {facing, half, open}, trapdoor_parts},
            {"torch", "Torch", {{"facing", {"up", "north", "east", "south", "west"}}}, torch_parts},
            {"ladder",
             "Ladder",
             {facing},
             [](const Values& values) {
                 return Parts{{stock_model("ladder"), turns_of(values.at("facing"))}};
             }},
            {"layers",
             "Layers, as of snow",
             {{"layers", {"1", "2", "3", "4", "5", "6", "7", "8"}}},
             [](const Values& values) { return Parts{{stock_model("layers_" + values.at("layers"))}}; }},
            {"liquid",
             "Liquid",
             {{"up", no_yes}},
             [](const Values& values) {
                 return Parts{{stock_model(values.at("up") == "true" ? "layers_8" : "liquid")}};
             },
             Joins{}}};
    }();
    return kinds;
}

const ShapeKind& shape_kind(std::string_view name) {
    return shape_kinds().at(std::ranges::find(shape_kinds(), name, &ShapeKind::name) - shape_kinds().begin());
}

const ShapeKind* kind_of(const Appearance& appearance) {
    const BlockState& first = appearance.states.front();
    const auto fits = [&](const ShapeKind& kind) {
        const bool has_its_names = std::ranges::all_of(kind.state_names, [&](const auto& name) {
            const std::optional<std::size_t> index = find_state_name(appearance, name.first);
            return index && std::ranges::count(name.second, first.values[*index]) > 0;
        });
        return has_its_names && std::ranges::equal(parts_of(kind, appearance, first), appearance.look().shape->parts,
                                                   {}, &ShapePart::model, &ShapePart::model);
    };
    const auto found = std::find_if(shape_kinds().rbegin(), shape_kinds().rend(), fits);
    return found != shape_kinds().rend() ? &*found : nullptr;
}

void give_kind(Appearance& appearance, const ShapeKind& kind) {
    const bool keeps_turns = kind.state_names.empty() && is_one_model_turned(appearance);
    for (std::size_t name = appearance.state_names.size(); name-- > 0;) {
        if (!keeps_turns && is_about_placement(appearance.state_names[name])) {
            remove_state_name(appearance, name);
        }
    }
    for (const auto& [name, values] : kind.state_names) {
        add_state_name(appearance, name, values);
    }
    appearance.joins = kind.joins;
    appearance.joined_tiles.resize(kind.name == "cube" ? appearance.joined_tiles.size() : 0);
    ShapeMaker shapes;
    for (BlockState& state : appearance.states) {
        for (Variant& variant : state.variants) {
            Parts parts = keeps_turns ? variant.shape->parts : parts_of(kind, appearance, state);
            if (keeps_turns) {
                parts.front().model = stock_model(kind.name);
            }
            variant = variant.with_shape(shapes.shape_of(parts));
        }
    }
}

}  // namespace mipwright
