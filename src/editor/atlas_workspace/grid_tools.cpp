#include "atlas_workspace/grid_tools.h"

#include <glm/common.hpp>

#include <algorithm>

namespace mipwright {
namespace {

constexpr glm::ivec3 about_y{0, 1, 0};
constexpr glm::ivec3 about_x{1, 0, 0};

// Keeps a slip of the mouse near the horizon from making millions of blocks.
constexpr int longest_stroke = 255;

std::vector<glm::ivec3> line_between(glm::ivec3 from, glm::ivec3 to) {
    const glm::ivec3 span = glm::abs(to - from);
    const int steps = std::max({span.x, span.y, span.z, 1});
    std::vector<glm::ivec3> places;
    for (int step = 0; step <= steps; ++step) {
        places.emplace_back(
            glm::round(glm::mix(glm::vec3(from), glm::vec3(to), static_cast<float>(step) / static_cast<float>(steps))));
    }
    return places;
}

std::vector<glm::ivec3> only_free(std::vector<glm::ivec3> places, const Project& project) {
    std::erase_if(places, [&](glm::ivec3 place) { return project.find_instance(place) != nullptr; });
    return places;
}

// The floor under the grid's contents and the click, or a patch round the click in an empty grid.
GridBox floor_around(glm::ivec3 place, const Project& project) {
    constexpr glm::ivec3 patch{4, 0, 4};
    const GridBox contents =
        project.instances->empty() ? GridBox{place - patch, place + patch} : bounds_of(*project.instances);
    const glm::ivec3 reach{longest_stroke / 2, 0, longest_stroke / 2};
    return {glm::clamp(contents.low, place - reach, place), glm::clamp(contents.high, place, place + reach)};
}

}  // namespace

std::string_view GridTools::hint_for(GridTool tool) {
    constexpr std::array<std::string_view, 6> hints{
        "Click a face to select it. Drag to orbit, middle-drag to pan, scroll to zoom.",
        "Click or drag to place the selected block; Shift replaces. Right-drag to orbit.",
        "Click a block to spin it; Shift+click tips it over. Right-drag to orbit.",
        "Click or drag to erase. Right-drag to orbit.",
        "Drag to fill a rectangle. Click a block to replace connected ones of its kind, or the floor to cover it.",
        "Click a face to give it the picked cell; Shift gives it to every face. Esc puts the cell down."};
    return name_in(hints, tool);
}

std::optional<GridTools::Stroke> GridTools::stroke_from(GridTool tool, const Ray& ray, float reach,
                                                        const std::optional<Pick>& hit) {
    const bool replaces = tool == GridTool::Erase || ImGui::GetIO().KeyShift;
    if (!hit) {
        const std::optional<glm::ivec3> place = place_on({}, ray, reach);
        return place ? std::optional(Stroke{{}, *place, *place, hit, replaces}) : std::nullopt;
    }
    const int axis = std::abs(hit->side.y) + 2 * std::abs(hit->side.z);
    const glm::ivec3 place = hit->instance.position + (replaces ? glm::ivec3(0) : hit->side);
    const float surface = static_cast<float>(hit->instance.position[axis]) + 0.5F * static_cast<float>(hit->side[axis]);
    return Stroke{{axis, place[axis], surface}, place, place, hit, replaces};
}

void GridTools::apply_along(Frame& frame, GridTool tool, glm::ivec3 place) {
    std::vector<glm::ivec3> places = line_between(std::exchange(stroke_->last, place), place);
    if (tool == GridTool::Erase) {
        frame.drag_edit(EraseInstances{std::move(places)});
    } else if (tool == GridTool::Paint && frame.selection.block) {
        frame.drag_edit(PaintInstances{stroke_->replaces ? places : only_free(places, frame.project),
                                       *frame.selection.block, frame.selection.state});
    }
}

void GridTools::finish_fill(Frame& frame, bool clicked) const {
    if (!frame.selection.block) {
        return;
    }
    std::vector<glm::ivec3> places;
    if (clicked && stroke_->hit) {
        places = connected_positions(frame.project, stroke_->hit->instance.position);
    } else {
        places =
            (clicked ? floor_around(stroke_->first, frame.project) : GridBox::between(stroke_->first, stroke_->last))
                .positions();
        places = stroke_->replaces ? places : only_free(places, frame.project);
    }
    frame.edit(PaintInstances{std::move(places), *frame.selection.block, frame.selection.state});
}

std::optional<GridBox> GridTools::use(Frame& frame, AtlasState& state, const Viewport& view, const Camera& camera,
                                      const std::optional<Pick>& hit) {
    const GridTool tool = state.tool;
    if (hit && (take_cell(frame, state, view.clicked(),
                          {hit->instance.block, hit->face_name(), std::nullopt, hit->state}, false) ||
                (tool == GridTool::Select && view.clicked()))) {
        const Instance& instance = hit->instance;
        if (ImGui::GetIO().KeyCtrl) {
            frame.selection.toggle_block(instance.block);
        } else {
            frame.selection.select_block(instance.block, hit->face, instance.position);
            frame.selection.state = hit->state;
            frame.selection.variant = hit->variant;
        }
    }
    if (hit && tool == GridTool::Turn && view.clicked()) {
        frame.edit(TurnInstance{hit->instance.position, ImGui::GetIO().KeyShift ? about_x : about_y});
    }
    if (tool != GridTool::Paint && tool != GridTool::Erase && tool != GridTool::Fill) {
        stroke_.reset();
        return std::nullopt;
    }

    const Ray ray = camera.ray_through(view.pointer() + 0.5F, view.size);
    const float reach = 4 * camera.distance + 20;
    if (!stroke_) {
        const std::optional<Stroke> aim = view.hovered ? stroke_from(tool, ray, reach, hit) : std::nullopt;
        if (aim && ImGui::IsMouseClicked(ImGuiMouseButton_Left)) {
            stroke_ = aim;
            apply_along(frame, tool, aim->first);
        }
        return aim && (hit || tool != GridTool::Erase) ? std::optional(GridBox{aim->first, aim->first}) : std::nullopt;
    }

    if (const std::optional<glm::ivec3> place =
            ImGui::IsMouseDragging(ImGuiMouseButton_Left) ? place_on(stroke_->plane, ray, reach) : std::nullopt) {
        const glm::ivec3 near = glm::clamp(*place, stroke_->first - longest_stroke, stroke_->first + longest_stroke);
        if (near != stroke_->last) {
            apply_along(frame, tool, near);
        }
    }
    const GridBox aimed = GridBox::between(tool == GridTool::Fill ? stroke_->first : stroke_->last, stroke_->last);
    if (!ImGui::IsMouseDown(ImGuiMouseButton_Left)) {
        if (tool == GridTool::Fill) {
            finish_fill(frame, view.clicked());
        }
        stroke_.reset();
    }
    return aimed;
}

}  // namespace mipwright
