#include "atlas_workspace/grid_view.h"

#include "atlas/standing.h"
#include "base/text.h"
#include "blocks/orientation.h"
#include "panels/thumbnails.h"

#include <fmt/core.h>
#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>

#include <algorithm>
#include <cmath>

namespace mipwright {
namespace {

// Draws lines of the 3D scene over its picture, which then need not be drawn again as the pointer moves.
struct SceneLines {
    const Viewport& view;
    const Camera& camera;

    void line(glm::vec3 from, glm::vec3 to, ImU32 ink) const {
        const std::optional<glm::vec2> start = camera.pixel_of(from, view.size);
        const std::optional<glm::vec2> end = camera.pixel_of(to, view.size);
        if (start && end) {
            ImGui::GetWindowDrawList()->AddLine(im(view.corner + *start), im(view.corner + *end), ink, 2);
        }
    }

    void box(const GridBox& places, ImU32 ink) const {
        const auto corner = [&](int bits) {
            return glm::mix(glm::vec3(places.low) - 0.5F, glm::vec3(places.high) + 0.5F,
                            glm::vec3(bits % 2, bits / 2 % 2, bits / 4));
        };
        for (int bits = 0; bits < 8; ++bits) {
            for (const int axis_bit : {1, 2, 4}) {
                if ((bits & axis_bit) == 0) {
                    line(corner(bits), corner(bits | axis_bit), ink);
                }
            }
        }
    }

    void face(const Instance& instance, const Shape& shape, int number, ImU32 ink) const {
        for (const ShapePatch& one : shape.patches) {
            if (one.face == number) {
                patch(instance, one, ink);
            }
        }
    }

    // The border of its triangles that look at the camera: the edges that only one of them has.
    void patch(const Instance& instance, const ShapePatch& face, ImU32 ink) const {
        const glm::mat3& rotation = rotation_of(instance.orientation);
        const auto in_world = [&](int vertex) {
            return glm::vec3(instance.position) + rotation * face.positions[vertex];
        };
        std::set<std::pair<int, int>> edges;
        for (std::size_t first = 0; first < face.indices.size(); first += 3) {
            if (glm::dot(rotation * face.normal(first), camera.eye() - in_world(face.indices[first])) > 0) {
                for (std::size_t corner = 0; corner < 3; ++corner) {
                    edges.emplace(face.indices[first + corner], face.indices[first + (corner + 1) % 3]);
                }
            }
        }
        for (const auto& [from, to] : edges) {
            if (!edges.contains({to, from})) {
                line(in_world(from), in_world(to), ink);
            }
        }
    }

    void compass() const {
        constexpr float radius = 17;
        const glm::vec2 centre = view.corner + glm::vec2(view.extent().x - radius - 10, radius + 10);
        const float yaw = glm::radians(camera.yaw_degrees);
        const glm::vec2 north(std::sin(yaw), -std::cos(yaw));
        const glm::vec2 across(-north.y, north.x);
        ImDrawList& list = *ImGui::GetWindowDrawList();
        list.AddCircleFilled(im(centre), radius, colour::plate);
        list.AddTriangleFilled(im(centre + north * radius), im(centre + north * 9.0F + across * 4.0F),
                               im(centre + north * 9.0F - across * 4.0F), colour::bad);
        draw_text(centre - glm::vec2(text_width("N", Font::Small) / 2, 7), radius, "N", colour::text, Font::Small);
    }
};

void draw_selection(const Frame& frame, const SceneLines& overlay) {
    const Instance* instance = frame.selection.instance_in(frame.project);
    if (instance == nullptr) {
        return;
    }
    const Shape& shape = *standing_in(frame.project, *frame.results.table(), *instance).whole.shape;
    for (int face = 0; face < std::ssize(shape.faces); ++face) {
        overlay.face(*instance, shape, face, colour::with_alpha(colour::accent_bright, 190));
    }
    const std::vector<ShapeFace>& faces = frame.selection.look_in(frame.project).shape->faces;
    overlay.face(
        *instance, shape,
        shape.face_named(faces[std::min<std::size_t>(frame.selection.face, faces.size() - 1)].name).value_or(-1),
        colour::text);
}

// "furnace   facing=north lit=true".
std::string name_with_state(const Block& block, StateNumber state) {
    std::string key = block.appearance->key_of(block.appearance->state(state));
    std::ranges::replace(key, ',', ' ');
    return key.empty() ? block.name : block.name + "   " + key;
}

void draw_picked_cell(Frame& frame, CellId cell, const Viewport& view) {
    constexpr float side = 26;
    draw_cell_thumbnail(frame, {cell}, view.corner + 10.0F, side);
    draw_plate(view.corner + glm::vec2(side + 14, 10), {0, 0},
               fmt::format("{}: click a face to assign it, or Esc", frame.project.find_cell(cell)->name), colour::good);
}

}  // namespace

void GridView::move_camera(const Viewport& view, GridTool tool) {
    constexpr float degrees_per_pixel = 0.35F;
    constexpr float distance_per_notch = 0.87F;
    const bool tool_drags = tool == GridTool::Paint || tool == GridTool::Erase || tool == GridTool::Fill;
    const glm::vec2 drag =
        view.drag(ImGuiMouseButton_Right) + (tool_drags ? glm::vec2(0) : view.drag(ImGuiMouseButton_Left));
    const bool pans = ImGui::GetIO().KeyShift;
    camera_.pan(view.drag(ImGuiMouseButton_Middle) + (pans ? drag : glm::vec2(0)), view.size);
    if (!pans && drag != glm::vec2(0)) {
        camera_.orbit(-drag.x * degrees_per_pixel, drag.y * degrees_per_pixel);
    }
    camera_.distance =
        std::clamp(camera_.distance * std::pow(distance_per_notch, view.wheel()), 1.5F, 8.0F * grid_limit);
}

void GridView::redraw_if_changed(Frame& frame, const AtlasState& state, Size size) {
    const std::shared_ptr<const BlockTable>& table = frame.results.table();
    std::vector<GpuPage> pages;
    for (const TablePage& page : table->pages) {
        pages.push_back(GpuPage::of(
            page, [&](const PatchedTexture& plane) { return frame.gpu.get(plane, GpuTexture::Reading::Light); }));
    }
    if (std::ranges::count(pages, nullptr, &GpuPage::colour) > 0) {
        return;
    }
    GridScene scene{camera_};
    if (!ImGui::IsItemHovered()) {
        scene.lit_cell = state.hover.cell;
        scene.lit_block = state.hover.cell ? std::nullopt : state.hover.block;
    }
    bool changed = renderer_.set_contents(frame.project, table, GridRenderer::instances_in_a_frame);
    frame.animating = frame.animating || !renderer_.is_current();
    if (state.plays && renderer_.is_animated()) {
        frame.plays = true;
        changed = renderer_.set_time(static_cast<std::int64_t>(1000 * ImGui::GetTime())) || changed;
    }
    if (changed || scene != drawn_scene_ || pages != drawn_pages_ || size != picture_.size()) {
        draw_calls_ = renderer_.draw(scene, pages, size, picture_);
        drawn_scene_ = scene;
        drawn_pages_ = pages;
    }
}

// Whatever adds blocks selects the first of them.
bool GridView::hides_a_new_block(const Frame& frame, Size size) {
    const bool has_grown = std::exchange(known_blocks_, frame.project.blocks->size()) < frame.project.blocks->size();
    const Instance* instance = has_grown ? frame.selection.instance_in(frame.project) : nullptr;
    if (instance == nullptr) {
        return false;
    }
    const glm::vec2 share =
        camera_.pixel_of(instance->position, size).value_or(glm::vec2(-1)) / glm::vec2(size.width, size.height);
    return glm::clamp(share, 0.08F, 0.92F) != share;
}

void GridView::draw(Frame& frame, AtlasState& state) {
    const Viewport view = Viewport::fill("grid view", 0);
    if (frame.results.table()) {
        needs_framing_ = hides_a_new_block(frame, view.size) || needs_framing_;
        if (std::exchange(needs_framing_, false)) {
            camera_ = overview_camera(frame.project, view.size);
        }
        if (const Instance* instance =
                std::exchange(state.wants_close_up, false) ? frame.selection.instance_in(frame.project) : nullptr) {
            const float radius = standing_in(frame.project, *frame.results.table(), *instance).whole.shape->radius;
            camera_.frame(std::vector{glm::vec3(instance->position)}, std::max(radius, 1.0F), view.size);
        }
        const Camera before = camera_;
        move_camera(view, state.tool);
        redraw_if_changed(frame, state, view.pixels());
        show_picture(picture_, view.corner);

        const SceneLines overlay{view, camera_};
        draw_selection(frame, overlay);
        const bool is_turning = view.active && camera_ != before;
        const std::optional<Pick> hit =
            view.hovered && !is_turning
                ? pick(frame.project, *frame.results.table(), camera_.ray_through(view.pointer() + 0.5F, view.size))
                : std::nullopt;
        if (const std::optional<GridBox> aimed = tools_.use(frame, state, view, camera_, hit)) {
            overlay.box(*aimed, state.tool == GridTool::Erase ? colour::bad : colour::good);
        } else if (hit) {
            const Block& block = *frame.project.find_block(hit->instance.block);
            state.next_hover = {block.id, hit->look.faces[hit->face].cell};
            if (is_right_clicked()) {
                open_block_menu(frame, state, block.id);
            }
            overlay.face(hit->instance, *hit->look.shape, hit->face, colour::highlight);
            draw_plate(
                view.corner + glm::vec2(10, view.extent().y - 10), {0, 1},
                fmt::format("{}   ID {}   {} face", name_with_state(block, hit->state), block.id, hit->face_name()));
        }

        overlay.compass();
        if (state.tool == GridTool::Assign && state.picked_cell) {
            draw_picked_cell(frame, *state.picked_cell, view);
        }
        const Block* brush = state.tool == GridTool::Paint || state.tool == GridTool::Fill
                                 ? frame.project.find_block(frame.selection.block.value_or(-1))
                                 : nullptr;
        if (brush != nullptr && brush->appearance->states.size() > 1) {
            draw_plate(view.corner + 10.0F, {0, 0},
                       name_with_state(*brush, frame.selection.state) + "   N for the next state", colour::good);
        }
        if (frame.project.instances->empty() && !frame.project.blocks->empty()) {
            draw_plate(view.corner + view.extent() * glm::vec2(0.5F, 0.2F), glm::vec2(0.5F),
                       "The grid is empty. Paint with B, or choose Grid > Show every block.");
        }
        draw_plate(view.corner + view.extent() - 10.0F, {1, 1},
                   fmt::format("{}, {}", counted(frame.project.instances->size(), "instance"),
                               counted(draw_calls_, "draw call")),
                   colour::quiet_text);
    }
    draw_staleness(view, frame.results.table() != nullptr, frame.results.atlas_freshness());
}

}  // namespace mipwright
