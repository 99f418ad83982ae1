#include "blocks/stock_models.h"

#include <fmt/format.h>

#include <algorithm>
#include <cassert>

namespace mipwright {
namespace {

using Boxes = std::vector<ModelBox>;

std::size_t side_with(char initial) {
    return std::string_view("udnsew").find(initial);
}

BoxSketch layer(float bottom, float top) {
    return {{0, bottom, 0}, {16, top, 16}};
}

BoxSketch with_cube_faces(BoxSketch box, std::string_view sides = "udnsew") {
    constexpr std::array names{"top", "bottom", "north", "south", "east", "west"};
    for (const char& initial : sides) {
        box.with({&initial, 1}, names.at(side_with(initial)));
    }
    return box;
}

// The hexagon is regular: 1 from corner to corner, and so a little less from side to side.
std::vector<ModelMesh> hex_meshes() {
    // Counter-clockwise from the corner at the top of the cell.
    constexpr std::array<glm::vec2, 6> uvs{{{0.5F, 0}, {0, 0.25F}, {0, 0.75F}, {0.5F, 1}, {1, 0.75F}, {1, 0.25F}}};
    const auto on_cap = [](glm::vec2 uv, float y) {
        constexpr float half_root_3 = 0.8660254F;
        return Corner{{(uv.x - 0.5F) * half_root_3, y, (uv.y - 0.5F) * 2 * y}, uv};
    };
    std::vector<ModelMesh> meshes{{"top"}, {"bottom"}, {"side"}};
    for (std::size_t corner = 0; corner < uvs.size(); ++corner) {
        const glm::vec2 next = uvs.at((corner + 1) % uvs.size());
        for (const int cap : {0, 1}) {
            for (const glm::vec2 uv : {glm::vec2(0.5F), uvs.at(corner), next}) {
                meshes[cap].corners.push_back(on_cap(uv, cap == 0 ? 0.5F : -0.5F));
            }
        }
        for (const glm::vec2 uv : std::array<glm::vec2, 6>{{{0, 1}, {1, 1}, {1, 0}, {0, 1}, {1, 0}, {0, 0}}}) {
            meshes[2].corners.push_back(
                {on_cap(uv.x == 0 ? uvs.at(corner) : next, 0.5F).position - glm::vec3(0, uv.y, 0), uv});
        }
    }
    return meshes;
}

// It rises to the north.
Model ramp() {
    const auto at = [](float x, float y, float z, float u, float v) {
        return Corner{glm::vec3(x, y, z) - 0.5F, {u, v}};
    };
    return {"ramp",
            {layer(0, 16).capped("dn")},
            {{"top",
              {at(0, 0, 1, 0, 1), at(1, 0, 1, 1, 1), at(1, 1, 0, 1, 0), at(0, 0, 1, 0, 1), at(1, 1, 0, 1, 0),
               at(0, 1, 0, 0, 0)}},
             {"side",
              {at(1, 0, 1, 0, 1), at(1, 0, 0, 1, 1), at(1, 1, 0, 1, 0), at(0, 0, 0, 0, 1), at(0, 0, 1, 1, 1),
               at(0, 1, 0, 0, 0)}}}};
}

Boxes torch(glm::vec3 foot, float lean) {
    const auto box = [&](glm::vec3 from, glm::vec3 to) {
        return BoxSketch(foot + from, foot + to).turned({0, 0, lean}, false, foot);
    };
    return {box({-1, 0, -1}, {1, 10, 1}).with("ud").uv("u", {7, 6, 9, 8}).uv("d", {7, 13, 9, 15}),
            box({-1, 0, -8}, {1, 16, 8}).with("ew").uv("ew", whole_cell),
            box({-8, 0, -1}, {8, 16, 1}).with("ns").uv("ns", whole_cell)};
}

// It stands in the north side, and hangs on the picture's left edge.
Boxes door(float height, std::string_view sides, const std::string& face) {
    return {BoxSketch({0, 0, 0}, {16, height, 3})
                .with(sides, face)
                .uv("n", whole_cell)
                .uv("s", mirrored_cell)
                .uv("ew", {0, 0, 1, 16})
                .uv("ud", {0, 15, 16, 16})};
}

ModelBox fence_rail(float bottom) {
    return BoxSketch({7, bottom, 0}, {9, bottom + 3, 9})
        .with("udnew")
        .uv("d", {7, 0, 9, 9})
        .uv("e", {0, 13 - bottom, 9, 16 - bottom});
}

ModelBox trapdoor(float bottom) {
    return layer(bottom, bottom + 3).with("udnsew").uv("nsew", {0, 16, 16, 13});
}

std::vector<Model> make_stock() {
    const ModelBox step = layer(0, 8).capped();
    const ModelBox east_step = BoxSketch({8, 8, 0}, {16, 16, 16}).capped("unsew");
    const BoxSketch pane_middle({7, 0, 7}, {9, 16, 9});
    std::vector<Model> all{
        {"cube", {with_cube_faces(layer(0, 16))}},
        {"hex", {}, hex_meshes()},
        {"slab", {with_cube_faces(layer(0, 8))}},
        {"stairs",
         {with_cube_faces({{0, 0, 0}, {16, 8, 8}}, "u"), with_cube_faces(layer(0, 8), "dnsew").never_culled("n"),
          with_cube_faces({{0, 8, 8}, {16, 16, 16}}, "unsew").never_culled("u")}},
        {"cross", crossed_planes(0, 0, false, "side")},
        {"slab_top", {with_cube_faces(layer(8, 16))}},
        {"stairs_straight", {step, east_step}},
        {"stairs_inner", {step, east_step, BoxSketch({0, 8, 8}, {8, 16, 16}).capped("unsw")}},
        {"stairs_outer", {step, BoxSketch({8, 8, 8}, {16, 16, 16}).capped("unsew")}},
        ramp(),
        {"crop", crop_planes(0)},
        {"carpet", {layer(0, 1).capped()}},
        {"liquid", {layer(0, 14).capped()}},
        {"ladder", {BoxSketch({0, 0, 15.2F}, {16, 16, 15.2F}).with("ns").uv("s", mirrored_cell)}},
        {"torch", torch({8, 0, 8}, 0)},
        {"torch_wall", torch({0, 3.5F, 8}, -22.5F)},
        {"fence_post", {BoxSketch({6, 0, 6}, {10, 16, 10}).with("udnsew")}},
        {"fence_side", {fence_rail(12), fence_rail(6)}},
        {"wall_post", {BoxSketch({4, 0, 4}, {12, 16, 12}).with("udnsew")}},
        {"wall_side", {BoxSketch({5, 0, 0}, {11, 14, 8}).with("udnew")}},
        {"pane_post", {BoxSketch(pane_middle).with("ud", "edge")}},
        {"pane_end", {BoxSketch(pane_middle).with("n", "pane").uv("n", {9, 0, 7, 16})}},
        {"pane_side", {BoxSketch({7, 0, 0}, {9, 16, 7}).with("udn", "edge").with("ew", "pane")}},
        {"door_lower", door(16, "dnsew", "lower")},
        {"door_upper", door(16, "unsew", "upper")},
        {"door_tall", door(32, "udnsew", "side")},
        {"trapdoor_bottom", {trapdoor(0)}},
        {"trapdoor_top", {trapdoor(13)}},
        {"trapdoor_open",
         {BoxSketch({0, 0, 13}, {16, 16, 16})
              .with("udnsew")
              .uv("d", {0, 13, 16, 16})
              .uv("u", {0, 16, 16, 13})
              .uv("w", {16, 0, 13, 16})
              .uv("e", {13, 0, 16, 16})}}};
    for (int layers = 1; layers <= 8; ++layers) {
        all.push_back({fmt::format("layers_{}", layers), {layer(0, 2 * static_cast<float>(layers)).capped()}});
    }
    return all;
}

}  // namespace

BoxSketch& BoxSketch::with(std::string_view sides, const std::string& face) {
    for (const char initial : sides) {
        box_.sides.at(side_with(initial)) = BoxSide{face};
    }
    return *this;
}

BoxSketch& BoxSketch::capped(std::string_view sides) {
    for (const char& initial : sides) {
        with({&initial, 1}, initial == 'u' ? "top" : (initial == 'd' ? "bottom" : "side"));
    }
    return *this;
}

BoxSketch& BoxSketch::uv(std::string_view sides, glm::vec4 rect, int turns) {
    for (const char initial : sides) {
        if (std::optional<BoxSide>& side = box_.sides.at(side_with(initial))) {
            side->uv = rect;
            side->turns = turns;
        }
    }
    return *this;
}

BoxSketch& BoxSketch::turned(glm::vec3 degrees, bool rescale, glm::vec3 origin) {
    box_ = {box_.from, box_.to, box_.sides, origin, degrees, rescale};
    return *this;
}

BoxSketch& BoxSketch::never_culled(std::string_view sides) {
    never_culled_ = sides;
    return *this;
}

BoxSketch::operator ModelBox() const {
    ModelBox box = box_;
    box.cull_outer_sides();
    for (const char initial : never_culled_) {
        box.sides.at(side_with(initial))->cull.reset();
    }
    return box;
}

Boxes crossed_planes(float inset, float bottom, bool rescale, const std::string& face) {
    return {BoxSketch({inset, bottom, 8}, {16 - inset, 16, 8})
                .with("ns", face)
                .uv("ns", whole_cell)
                .turned({0, 45, 0}, rescale),
            BoxSketch({8, bottom, inset}, {8, 16, 16 - inset})
                .with("ew", face)
                .uv("ew", whole_cell)
                .turned({0, 45, 0}, rescale)};
}

Boxes crop_planes(float bottom) {
    const float top = bottom + 16;
    return {BoxSketch({4, bottom, 0}, {4, top, 16}).with("ew").uv("w", whole_cell).uv("e", mirrored_cell),
            BoxSketch({12, bottom, 0}, {12, top, 16}).with("ew").uv("e", whole_cell).uv("w", mirrored_cell),
            BoxSketch({0, bottom, 4}, {16, top, 4}).with("ns").uv("n", whole_cell).uv("s", mirrored_cell),
            BoxSketch({0, bottom, 12}, {16, top, 12}).with("ns").uv("s", whole_cell).uv("n", mirrored_cell)};
}

const std::vector<Shared<Model>>& stock_models() {
    static const std::vector<Shared<Model>> models = [] {
        const std::vector<Model> all = make_stock();
        return std::vector<Shared<Model>>(all.begin(), all.end());
    }();
    return models;
}

const Shared<Model>* find_stock_model(std::string_view name) {
    const auto found =
        std::ranges::find_if(stock_models(), [&](const Shared<Model>& model) { return model->id == name; });
    return found != stock_models().end() ? &*found : nullptr;
}

const Shared<Model>& stock_model(std::string_view name) {
    assert(find_stock_model(name) != nullptr);
    return *find_stock_model(name);
}

}  // namespace mipwright
