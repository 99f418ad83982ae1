#include "game_models.h"

#include "base/text.h"
#include "blocks/stock_models.h"

namespace mipwright {
namespace {

using BoxList = std::vector<ModelBox>;
using GameModels = std::map<std::string, ModelFile, std::less<>>;

enum class Light { Shaded, Flat };

// Each face is the variable of its name, except that "side" becomes `variable`.
ModelFile with_boxes(BoxList boxes, const std::string& variable = "side", Light light = Light::Shaded,
                     bool tinted = false) {
    ModelElements elements;
    for (ModelBox& box : boxes) {
        for (std::optional<BoxSide>& side : box.sides) {
            if (side) {
                side->face = side->face == "side" ? variable : side->face;
                elements.faces[side->face] = {'#' + side->face, tinted, light == Light::Shaded};
            }
        }
    }
    elements.model = Model::of(std::move(boxes));
    return {.elements = std::move(elements)};
}

ModelFile from_stock(std::string_view name, const std::string& variable = "side", Light light = Light::Shaded) {
    return with_boxes(stock_model(name)->boxes, variable, light);
}

BoxSketch whole_cube() {
    return {{0, 0, 0}, {16, 16, 16}};
}

BoxSketch six_sided_cube() {
    BoxSketch cube = whole_cube();
    for (const std::string_view name : direction_names) {
        cube.with(name.substr(0, 1), std::string(name));
    }
    return cube;
}

ModelFile cube_of(const std::string& parent, const std::string& top, const std::string& bottom, const std::string& side,
                  const std::string& front = {}) {
    return {resource_name("block/" + parent),
            {{"up", top},
             {"down", bottom},
             {"north", front.empty() ? side : front},
             {"south", side},
             {"east", side},
             {"west", side}}};
}

void add_cubes(GameModels& all) {
    ModelFile horizontal = cube_of("block", "#end", "#end", "#side");
    horizontal.elements = with_boxes({six_sided_cube().uv("u", whole_cell, 2)}).elements;
    ModelFile orientable{"minecraft:block/orientable_with_bottom", {{"bottom", "#top"}}};
    all.insert(
        {{"block", {}},
         {"thin_block", {}},
         {"air", {}},
         {"cube", with_boxes({six_sided_cube()})},
         {"cube_mirrored", with_boxes({six_sided_cube().uv("udnsew", mirrored_cell)})},
         {"cube_directional",
          with_boxes({six_sided_cube().uv("d", whole_cell, 2).uv("w", whole_cell, 3).uv("e", whole_cell, 1)})},
         {"cube_all", cube_of("cube", "#all", "#all", "#all")},
         {"cube_mirrored_all", cube_of("cube_mirrored", "#all", "#all", "#all")},
         {"cube_column", cube_of("cube", "#end", "#end", "#side")},
         {"cube_column_mirrored", cube_of("cube_mirrored", "#end", "#end", "#side")},
         {"cube_column_horizontal", horizontal},
         {"cube_top", cube_of("cube", "#top", "#side", "#side")},
         {"cube_bottom_top", cube_of("cube", "#top", "#bottom", "#side")},
         {"orientable_with_bottom", cube_of("cube", "#top", "#bottom", "#side", "#front")},
         {"orientable", orientable},
         {"orientable_vertical", cube_of("cube", "#front", "#side", "#side")},
         {"leaves", with_boxes({whole_cube().with("udnsew")}, "all", Light::Shaded, true)},
         {"template_glazed_terracotta",
          with_boxes({whole_cube().with("udnsew").uv("n", whole_cell, 1).uv("s", whole_cell, 3).uv("e", whole_cell, 2)},
                     "pattern")},
         {"template_single_face", with_boxes({BoxSketch({0, 0, 0}, {16, 16, 0}).with("n")}, "texture")},
         {"template_farmland",
          with_boxes({BoxSketch({0, 0, 0}, {16, 15, 16}).with("dnsew").with("u", "top")}, "dirt")}});
}

void add_steps(GameModels& all) {
    all.insert(
        {{"slab", with_boxes({BoxSketch({0, 0, 0}, {16, 8, 16}).capped()})},
         {"slab_top", with_boxes({BoxSketch({0, 8, 0}, {16, 16, 16}).capped()})},
         {"half_slab", {"minecraft:block/slab"}},
         {"upper_slab", {"minecraft:block/slab_top"}},
         {"stairs", from_stock("stairs_straight")},
         {"inner_stairs", from_stock("stairs_inner")},
         {"outer_stairs", from_stock("stairs_outer")},
         {"carpet", with_boxes({BoxSketch({0, 0, 0}, {16, 1, 16}).with("udnsew")}, "wool")},
         {"pressure_plate_up", with_boxes({BoxSketch({1, 0, 1}, {15, 1, 15}).with("udnsew")}, "texture")},
         {"pressure_plate_down",
          with_boxes({BoxSketch({1, 0, 1}, {15, 0.5F, 15}).with("udnsew").uv("nsew", {1, 15, 15, 15.5F})}, "texture")},
         {"button", with_boxes({BoxSketch({5, 0, 6}, {11, 2, 10}).with("udnsew")}, "texture")},
         {"button_pressed", with_boxes({BoxSketch({5, 0, 6}, {11, 1.02F, 10})
                                            .with("udnsew")
                                            .uv("ns", {5, 14, 11, 15})
                                            .uv("ew", {6, 14, 10, 15})},
                                       "texture")},
         {"rail_flat", with_boxes({BoxSketch({0, 1, 0}, {16, 1, 16}).with("ud").uv("d", {0, 16, 16, 0})}, "rail")}});
}

ModelFile flower_pot(bool tinted) {
    BoxList boxes{BoxSketch({5, 0, 5}, {6, 6, 11}).with("udnsew"), BoxSketch({10, 0, 5}, {11, 6, 11}).with("udnsew"),
                  BoxSketch({6, 0, 5}, {10, 6, 6}).with("udns"), BoxSketch({6, 0, 10}, {10, 6, 11}).with("udns"),
                  BoxSketch({6, 0, 6}, {10, 4, 10}).with("d").with("u", "dirt").uv("d", {6, 12, 10, 16})};
    std::ranges::copy(crossed_planes(2.6F, 4, true, "plant"), std::back_inserter(boxes));
    ModelFile pot = with_boxes(boxes, "flowerpot");
    pot.elements->faces["plant"].tinted = tinted;
    pot.variables = {{"flowerpot", "block/flower_pot"}, {"dirt", "block/dirt"}};
    return pot;
}

void add_plants(GameModels& all) {
    all.insert({{"cross", with_boxes(crossed_planes(0.8F, 0, true, "side"), "cross", Light::Flat)},
                {"tinted_cross", with_boxes(crossed_planes(0.8F, 0, true, "side"), "cross", Light::Flat, true)},
                {"crop", with_boxes(crop_planes(-1), "crop", Light::Flat)},
                {"flower_pot_cross", flower_pot(false)},
                {"tinted_flower_pot_cross", flower_pot(true)}});
}

ModelFile lantern(bool hangs) {
    const float lift = hangs ? 1 : 0;
    const auto chain = [](glm::vec3 from, glm::vec3 to, std::string_view sides, glm::vec2 rows) {
        return BoxSketch(from, to)
            .with(sides)
            .uv(sides.substr(0, 1), {14, rows.x, 11, rows.y})
            .uv(sides.substr(1), {11, rows.x, 14, rows.y})
            .turned({0, 45, 0});
    };
    return with_boxes(
        {BoxSketch({5, lift, 5}, {11, 7 + lift, 11}).with("udnsew").uv("ud", {0, 9, 6, 15}).uv("nsew", {0, 2, 6, 9}),
         BoxSketch({6, 7 + lift, 6}, {10, 9 + lift, 10})
             .with(hangs ? "udnsew" : "unsew")
             .uv("ud", {1, 10, 5, 14})
             .uv("nsew", {1, 0, 5, 2}),
         hangs ? chain({6.5F, 11, 8}, {9.5F, 15, 8}, "ns", {1, 5}) : chain({6.5F, 9, 8}, {9.5F, 11, 8}, "ns", {1, 3}),
         hangs ? chain({8, 10, 6.5F}, {8, 16, 9.5F}, "we", {6, 12})
               : chain({8, 9, 6.5F}, {8, 11, 9.5F}, "we", {10, 12})},
        "lantern");
}

void add_fittings(GameModels& all) {
    ModelFile ladder = from_stock("ladder", "texture", Light::Flat);
    ladder.variables = {{"texture", "block/ladder"}};
    all.insert({{"ladder", ladder},
                {"template_torch", from_stock("torch", "torch", Light::Flat)},
                {"template_torch_wall", from_stock("torch_wall", "torch", Light::Flat)},
                {"torch", {"minecraft:block/template_torch", {{"torch", "block/torch"}}}},
                {"torch_wall", {"minecraft:block/template_torch_wall"}},
                {"wall_torch", {"minecraft:block/template_torch_wall", {{"torch", "block/torch"}}}},
                {"template_lantern", lantern(false)},
                {"template_hanging_lantern", lantern(true)}});
}

// In a wall it stands lower, and shows the same part of its texture.
ModelFile fence_gate(bool is_open, float drop) {
    BoxList boxes;
    const auto add = [&](glm::vec3 from, glm::vec3 to, std::string_view sides) -> ModelBox& {
        ModelBox& box = boxes.emplace_back(BoxSketch(from, to).with(sides));
        for (const Direction direction : directions) {
            if (std::optional<BoxSide>& side = box.sides.at(index_of(direction))) {
                // Opposite sides show one part, which is that of the top, the south or the west.
                const bool is_second =
                    direction == Direction::Down || direction == Direction::North || direction == Direction::East;
                side->uv = ModelBox{from, to}.uv_of(is_second ? opposite(direction) : direction);
            }
        }
        box.from.y -= drop;
        box.to.y -= drop;
        box.cull_outer_sides();
        return box;
    };
    for (const float post : {0.0F, 14.0F}) {
        const float latch = post == 0 ? 6 : 8;
        const float bar = post == 0 ? 2 : 10;
        add({post, 5, 7}, {post + 2, 16, 9}, "udnsew");
        is_open ? add({post, 6, 13}, {post + 2, 15, 15}, "udnsew") : add({latch, 6, 7}, {latch + 2, 15, 9}, "udnsew");
        for (const float y : {6.0F, 12.0F}) {
            ModelBox& box = is_open ? add({post, y, 9}, {post + 2, y + 3, 13}, "udew")
                                    : add({bar, y, 7}, {bar + 4, y + 3, 9}, "udns");
            for (std::optional<BoxSide>& side : std::span(box.sides).last(is_open ? 2 : 0)) {
                side->uv = {13, 13 - y, 15, 16 - y};
            }
        }
    }
    return with_boxes(boxes, "texture");
}

void add_fences(GameModels& all) {
    const BoxSketch middle({7, 0, 7}, {9, 16, 9});
    all.insert({{"fence_post", from_stock("fence_post", "texture")},
                {"fence_side", from_stock("fence_side", "texture")},
                {"template_fence_gate", fence_gate(false, 0)},
                {"template_fence_gate_open", fence_gate(true, 0)},
                {"template_fence_gate_wall", fence_gate(false, 3)},
                {"template_fence_gate_wall_open", fence_gate(true, 3)},
                {"template_wall_post", from_stock("wall_post", "wall")},
                {"template_wall_side", from_stock("wall_side", "wall")},
                {"template_wall_side_tall", with_boxes({BoxSketch({5, 0, 0}, {11, 16, 8}).with("udnew")}, "wall")},
                {"template_glass_pane_post", from_stock("pane_post")},
                {"template_glass_pane_noside", from_stock("pane_end")},
                {"template_glass_pane_noside_alt", with_boxes({BoxSketch(middle).with("e", "pane")})},
                {"template_glass_pane_side", with_boxes({BoxSketch({7, 0, 0}, {9, 16, 7})
                                                             .with("udn", "edge")
                                                             .with("ew", "pane")
                                                             .uv("d", {7, 0, 9, 7})
                                                             .uv("w", {16, 0, 9, 16})})},
                {"template_glass_pane_side_alt", with_boxes({BoxSketch({7, 0, 9}, {9, 16, 16})
                                                                 .with("uds", "edge")
                                                                 .with("ew", "pane")
                                                                 .uv("u", {7, 0, 9, 7})
                                                                 .uv("w", {7, 0, 0, 16})})}});
}

ModelFile game_door(bool is_top, bool is_right, bool is_open) {
    constexpr glm::vec4 edge{0, 0, 3, 16};
    constexpr glm::vec4 mirrored_edge{3, 0, 0, 16};
    const bool is_mirrored = is_right != is_open;
    BoxSketch door({0, 0, 0}, {3, 16, 16});
    door.with(is_top ? "unsew" : "dnsew")
        .uv("w", is_mirrored ? mirrored_cell : whole_cell)
        .uv("e", is_mirrored ? whole_cell : mirrored_cell)
        .uv("n", is_open && !is_right ? edge : mirrored_edge)
        .uv("s", is_open && is_right ? mirrored_edge : edge)
        .uv("u", {0, is_right ? 0 : 3, 16, is_right ? 3 : 0}, is_mirrored ? 3 : 1)
        .uv("d", {is_mirrored ? 0 : 16, is_open ? 16 : 13, is_mirrored ? 16 : 0, is_open ? 13 : 16}, 1);
    return with_boxes({door}, is_top ? "top" : "bottom");
}

void add_doors(GameModels& all) {
    for (const bool is_top : {false, true}) {
        const std::string half = is_top ? "top" : "bottom";
        for (const bool is_right : {false, true}) {
            const std::string name = "door_" + half + (is_right ? "_right" : "_left");
            all["door_" + half + (is_right ? "_rh" : "")] = all[name] = game_door(is_top, is_right, false);
            all[name + "_open"] = game_door(is_top, is_right, true);
        }
        const float y = is_top ? 13 : 0;
        all["template_trapdoor_" + half] = from_stock("trapdoor_" + half, "texture");
        all["template_orientable_trapdoor_" + half] = with_boxes(
            {BoxSketch({0, y, 0}, {16, y + 3, 16}).with("udnsew").uv("u", {0, 16, 16, 0}).uv("nsew", {0, 0, 16, 3})},
            "texture");
    }
    all["template_trapdoor_open"] = from_stock("trapdoor_open", "texture");
    all["template_orientable_trapdoor_open"] = with_boxes({BoxSketch({0, 0, 13}, {16, 16, 16})
                                                               .with("udnsew")
                                                               .uv("u", {0, 3, 16, 0})
                                                               .uv("ns", {0, 16, 16, 0})
                                                               .uv("w", {0, 0, 16, 3}, 1)
                                                               .uv("e", {0, 3, 16, 0}, 1)},
                                                          "texture");
}

std::optional<ModelFile> part_by_name(const std::string& name,
                                      const std::function<bool(const std::string&)>& has_image) {
    constexpr std::array<std::pair<std::string_view, const char*>, 11> endings{
        {{"_carpet", "carpet"},
         {"_slab", "slab"},
         {"_slab_top", "slab_top"},
         {"_stairs", "stairs"},
         {"_stairs_inner", "inner_stairs"},
         {"_stairs_outer", "outer_stairs"},
         {"_fence_post", "fence_post"},
         {"_fence_side", "fence_side"},
         {"_wall_post", "template_wall_post"},
         {"_wall_side", "template_wall_side"},
         {"_wall_side_tall", "template_wall_side_tall"}}};
    const auto* found = std::ranges::find_if(endings, [&](const auto& ending) { return name.ends_with(ending.first); });
    if (found == endings.end() || namespace_of(name) != game_namespace) {
        return std::nullopt;
    }
    const std::string stem = name.substr(0, name.size() - found->first.size());
    std::string texture = found->first == "_carpet" ? stem + "_wool" : stem;
    for (const char* material : {"_planks", "s", "_block"}) {
        if (const std::string other = stem + material; !has_image(texture) && has_image(other)) {
            texture = other;
        }
    }
    ModelFile part{resource_name(std::string("block/") + found->second)};
    for (const char* variable : {"wool", "top", "bottom", "side", "texture", "wall"}) {
        part.variables[variable] = texture;
    }
    return part;
}

}  // namespace

std::optional<ModelFile> game_model(const std::string& name, const std::function<bool(const std::string&)>& has_image) {
    static const GameModels parents = [] {
        GameModels all;
        for (const auto add : {add_cubes, add_steps, add_plants, add_fittings, add_fences, add_doors}) {
            add(all);
        }
        return all;
    }();
    const auto parent = namespace_of(name) == game_namespace ? parents.find(short_name(name)) : parents.end();
    return parent != parents.end() ? parent->second : part_by_name(name, has_image);
}

}  // namespace mipwright
