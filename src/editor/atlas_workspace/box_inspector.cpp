#include "atlas_workspace/box_inspector.h"

#include "atlas_workspace/state_inspector.h"
#include "base/text.h"
#include "panels/thumbnails.h"
#include "widgets/widgets.h"

#include <fmt/format.h>

namespace mipwright {
namespace {

constexpr float farthest_edit = 48;

// A row of numbers that are dragged, or typed. Returns whether one changed.
template <int Count>
bool number_row(std::string_view label, std::string_view tip, glm::vec<Count, float>& numbers, float limit) {
    property(label, fmt::format("{}. Drag, or Ctrl+click to type", tip));
    const float width = std::floor((ImGui::GetContentRegionAvail().x - 2 * (Count - 1)) / Count);
    bool changed = false;
    for (int index = 0; index < Count; ++index) {
        const std::string landmark = fmt::format("{}/{}", label, index);
        if (index > 0) {
            ImGui::SameLine(0, 2);
        }
        ImGui::SetNextItemWidth(width);
        const float before = numbers[index];
        const bool is_whole = std::abs(before - std::round(before)) < 1e-3F &&
                              !ImGui::TempInputIsActive(ImGui::GetID(("##" + landmark).c_str()));
        ImGui::DragFloat(("##" + landmark).c_str(), &numbers[index], 0.1F, -limit, limit, is_whole ? "%.0f" : "%.2f",
                         ImGuiSliderFlags_AlwaysClamp);
        mark_last_item(landmark);
        changed = changed || numbers[index] != before;
    }
    return changed;
}

// The cell, with the part that the side shows. Dragging over it chooses another. Returns whether that changed.
bool pick_part(Frame& frame, CellId cell, glm::vec2 texels, glm::vec4& part) {
    const float side =
        std::min(ImGui::GetContentRegionAvail().x, std::clamp(ImGui::GetContentRegionAvail().y - 4, 88.0F, 192.0F));
    const glm::vec2 corner =
        vec(ImGui::GetCursorScreenPos()) + glm::vec2((ImGui::GetContentRegionAvail().x - side) / 2, 0);
    ImGui::SetCursorScreenPos(im(corner));
    ImGui::InvisibleButton("part", {side, side});
    mark_last_item("part of the cell");
    tooltip("Drag over the part that this side is to show");
    const glm::vec4 before = part;
    if (ImGui::IsItemActive() && ImGui::IsMouseDragging(ImGuiMouseButton_Left)) {
        const auto texel_at = [&](ImVec2 pixel) {
            return glm::clamp((vec(pixel) - corner) / side, 0.0F, 1.0F) * texels;
        };
        const glm::vec2 from = texel_at(ImGui::GetIO().MouseClickedPos[ImGuiMouseButton_Left]);
        const glm::vec2 to = texel_at(ImGui::GetIO().MousePos);
        // A side that was mirrored stays so.
        const glm::bvec2 is_mirrored(before.x > before.z, before.y > before.w);
        const glm::vec2 low = glm::floor(glm::min(from, to));
        const glm::vec2 high = glm::ceil(glm::max(from, to));
        part = {glm::mix(low, high, is_mirrored), glm::mix(high, low, is_mirrored)};
    }
    draw_cell_thumbnail(frame, {cell}, corner, side);
    const glm::vec2 first = corner + glm::vec2(part.x, part.y) / texels * side;
    const glm::vec2 second = corner + glm::vec2(part.z, part.w) / texels * side;
    ImGui::GetWindowDrawList()->AddRect(im(glm::min(first, second)), im(glm::max(first, second)), colour::highlight, 0,
                                        0, 2);
    return part != before;
}

void draw_size(Frame& frame, SetBox edit) {
    ModelBox& box = *edit.box;
    bool changed = number_row("From", "Its lower north-west corner, in sixteenths of a block: east, up and south",
                              box.from, farthest_edit);
    changed = number_row("To", "Its opposite corner", box.to, farthest_edit) || changed;
    changed = number_row("Rotation", "Degrees round east, up and south", box.degrees, 180) || changed;
    if (changed) {
        box.to = glm::max(box.from, box.to);
        box.cull_outer_sides();
        frame.drag_edit(edit);
    }
}

}  // namespace

void BoxInspector::draw_box_choice(Frame& frame, AtlasState& state, const std::vector<SetBox>& boxes) {
    const auto label = [&](int index) {
        const glm::vec3 size = boxes[index].box->to - boxes[index].box->from;
        return fmt::format("{}: {:.3g}×{:.3g}×{:.3g}", index + 1, size.x, size.y, size.z);
    };
    property("Box", "A change goes to every state of the block that has this box");
    ImGui::SetNextItemWidth(-3 * (icon_button_width + 2));
    combo({"Box", label(box_)}, [&] {
        for (int index = 0; index < std::ssize(boxes); ++index) {
            box_ = option("Box", label(index), index == box_) ? index : box_;
        }
    });
    SetBox edit = boxes[box_];
    state.wants_close_up = icon_button(icon::frame, "Look closely", "Move the 3D view to this block",
                                       frame.selection.instance_in(frame.project) != nullptr);
    if (icon_button(icon::add, "Add box", "Add a copy of this box")) {
        box_ += static_cast<int>(edit.model->boxes.size() - edit.index);
        edit.index = edit.model->boxes.size();
        frame.edit(edit);
    }
    if (icon_button(icon::remove, "Remove box", "Remove this box", boxes.size() > 1)) {
        edit.box.reset();
        frame.edit(edit);
    }
}

void BoxInspector::draw_side(Frame& frame, SetBox edit, const ShapePart& part) {
    const auto& sides = edit.box->sides;
    const auto* drawn = std::ranges::find_if(sides, [](const auto& one) { return one.has_value(); });
    if (drawn == sides.end()) {
        return;
    }
    property("Side", "Of the box as it was modelled, before a state turns it");
    const Button shown{
        .label = "Drawn", .tip = "Whether the box has this side", .lit = sides.at(index_of(side_)).has_value()};
    ImGui::SetNextItemWidth(-width_of(shown) - 2);
    choice("Side", direction_names, side_);
    std::optional<BoxSide>& side = edit.box->sides.at(index_of(side_));
    ImGui::SameLine(0, 2);
    if (button(shown) && (!side || std::ranges::count(sides, std::optional<BoxSide>()) < 5)) {
        side = side ? std::nullopt : std::optional(BoxSide{(*drawn)->face});
        edit.box->cull_outer_sides();
        frame.edit(edit);
    }
    if (!side) {
        return;
    }
    const Variant& look = frame.selection.look_in(frame.project);
    const CellId cell = look.faces[look.shape->face_named(part.name_of(side->face)).value()].cell;
    const Size size = frame.project.size_of(*frame.project.find_cell(cell));
    const glm::vec4 texels(size.width, size.height, size.width, size.height);
    glm::vec4 rect = edit.box->uv_of(side_) / sixteenths * texels;
    const bool typed = number_row("UV", "Left, top, right and bottom, in the cell's texels. Trade two to mirror it",
                                  rect, std::max(texels.x, texels.y));
    if (pick_part(frame, cell, texels, rect) || typed) {
        side->uv = rect * sixteenths / texels;
        frame.drag_edit(edit);
    }
}

void BoxInspector::draw(Frame& frame, AtlasState& state) {
    const Block* block = block_to_inspect(frame);
    if (block == nullptr) {
        return;
    }
    // A fence's arms are one model, so its boxes are listed once.
    std::vector<SetBox> boxes;
    std::vector<const ShapePart*> owners;
    std::set<std::string_view> models;
    for (const ShapePart& part : frame.selection.look_in(frame.project).shape->parts) {
        const std::size_t count = models.insert(part.model->id).second ? part.model->boxes.size() : 0;
        for (std::size_t index = 0; index < count; ++index) {
            boxes.push_back({block->id, part.model, index, part.model->boxes[index]});
            owners.push_back(&part);
        }
    }
    if (boxes.empty()) {
        wrapped_text(
            "This shape has no boxes. A mesh is edited in the program that made it, and reloads when it is saved.");
    } else {
        const int chosen = box_ = std::min(box_, static_cast<int>(boxes.size()) - 1);
        draw_box_choice(frame, state, boxes);
        draw_size(frame, boxes[chosen]);
        draw_side(frame, boxes[chosen], *owners[chosen]);
    }
    draw_state_choice(frame, state, *block);
}

}  // namespace mipwright
