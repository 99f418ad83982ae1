#include "atlas_workspace/animation_strip.h"

#include "panels/thumbnails.h"
#include "widgets/landmarks.h"
#include "widgets/widgets.h"

#include <fmt/format.h>

namespace mipwright {
namespace {

constexpr float frame_side = 26;

// The first frame to be added follows the cell itself.
SetAnimation with_frame(const Cell& cell, CellId added) {
    SetAnimation edit{cell.id, cell.frames.empty() ? std::vector<AnimationFrame>{{cell.id}} : cell.frames};
    edit.frames.push_back({added, edit.frames.back().milliseconds});
    return edit;
}

void draw_frame_time(Frame& frame, const Cell& cell, int chosen) {
    constexpr float button_width = 40;
    SetAnimation edit{cell.id, cell.frames};
    property(fmt::format("Frame {}", chosen + 1), "How long it shows. Drag, or Ctrl+click to type");
    ImGui::SetNextItemWidth(-2 * (button_width + 2));
    int& time = edit.frames[chosen].milliseconds;
    if (ImGui::DragInt("##time", &time, 2, 1, longest_frame_milliseconds, "%d ms", ImGuiSliderFlags_AlwaysClamp)) {
        frame.drag_edit(edit);
    }
    mark_last_item("Frame time");
    ImGui::SameLine(0, 2);
    if (button({.label = "All", .tip = "Give every frame this time", .width = button_width})) {
        for (AnimationFrame& other : edit.frames) {
            other.milliseconds = time;
        }
        frame.edit(edit);
    }
    ImGui::SameLine(0, 2);
    if (button({.icon = icon::remove,
                .label = "Remove frame",
                .tip = "Remove this frame",
                .icon_only = true,
                .width = button_width})) {
        edit.frames.erase(edit.frames.begin() + chosen);
        if (edit.frames.size() == 1) {
            edit.frames.clear();
        }
        frame.edit(edit);
    }
}

}  // namespace

void AnimationStrip::draw(Frame& frame, AtlasState& state, const Cell& cell) {
    heading("Animation");

    chosen_ = std::clamp(chosen_, 0, std::max(static_cast<int>(cell.frames.size()) - 1, 0));
    for (int index = 0; index < std::ssize(cell.frames); ++index) {
        const glm::vec2 corner = vec(ImGui::GetCursorScreenPos());
        ImGui::PushID(index);
        chosen_ = ImGui::InvisibleButton("frame", {frame_side, frame_side}) ? index : chosen_;
        ImGui::PopID();
        mark_last_item(fmt::format("frame/{}", index));
        draw_cell_thumbnail(frame, {cell.frames[index].cell}, corner, frame_side);
        if (index == chosen_) {
            ImGui::GetWindowDrawList()->AddRect(im(corner - 1.0F), im(corner + frame_side + 1.0F), colour::text, 2, 0,
                                                2);
        }
        ImGui::SameLine(0, 4);
        if (ImGui::GetContentRegionAvail().x < frame_side + 2) {
            ImGui::NewLine();
        }
    }
    const bool clicked = button({.icon = icon::add,
                                 .label = "Add frame",
                                 .tip = "Drop a cell here, or pick one in the page and click",
                                 .icon_only = !cell.frames.empty(),
                                 .width = cell.frames.empty() ? -FLT_MIN : frame_side + 2});
    if (const std::optional<CellId> added = dropped_cell(); added || clicked) {
        frame.edit(with_frame(cell, added.value_or(state.picked_cell.value_or(cell.id))));
    }
    if (!cell.frames.empty()) {
        draw_frame_time(frame, cell, chosen_);
    }
}

}  // namespace mipwright
