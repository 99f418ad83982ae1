#include "atlas_state.h"

#include "thumbnails.h"

#include <fmt/core.h>

#include <algorithm>

namespace mipwright {
namespace {

constexpr const char* cell_payload = "cell";

}  // namespace

bool AtlasState::lights(const Block& block) const {
    return hover.block ? hover.block == block.id : hover.cell && std::ranges::count(block.faces, *hover.cell) > 0;
}

bool AtlasState::lights(CellId cell, const Project& project) const {
    if (hover.cell) {
        return hover.cell == cell;
    }
    const Block* block = hover.block ? project.find_block(*hover.block) : nullptr;
    return block != nullptr && std::ranges::count(block->faces, cell) > 0;
}

void offer_cell_drag(Frame& frame, CellId cell) {
    if (!ImGui::IsMouseDown(ImGuiMouseButton_Left) || !ImGui::BeginDragDropSource()) {
        return;
    }
    constexpr float side = 32;
    ImGui::SetDragDropPayload(cell_payload, &cell, sizeof cell);
    const int index = frame.results.table()->index_of(cell).value();
    draw_cell_thumbnail(frame, index, vec(ImGui::GetCursorScreenPos()), side);
    ImGui::Dummy({side, side});
    ImGui::SameLine();
    text(fmt::format("{}\nDrop on a face; with Shift, on all", frame.results.table()->cells[index].name));
    ImGui::EndDragDropSource();
}

bool take_cell(Frame& frame, const AtlasState& state, bool clicked, BlockId block, std::optional<int> face,
               bool outlined) {
    bool taken = false;
    const auto take = [&](CellId cell) {
        frame.edit(AssignFace{block, ImGui::GetIO().KeyShift ? std::nullopt : face, cell});
        taken = true;
    };
    if (ImGui::BeginDragDropTarget()) {
        const ImGuiDragDropFlags flags = outlined ? 0 : ImGuiDragDropFlags_AcceptNoDrawDefaultRect;
        if (const ImGuiPayload* dropped = ImGui::AcceptDragDropPayload(cell_payload, flags)) {
            take(*static_cast<const CellId*>(dropped->Data));
        }
        ImGui::EndDragDropTarget();
    } else if (clicked && state.tool == GridTool::Assign && state.picked_cell) {
        take(*state.picked_cell);
    }
    return taken;
}

void face_button(Frame& frame, AtlasState& state, const Block& block, int face, float side,
                 const std::string& landmark) {
    const CellId cell = block.faces[face];
    const glm::vec2 corner = vec(ImGui::GetCursorScreenPos());
    ImGui::PushID(face);
    const bool clicked = ImGui::InvisibleButton("face", {side, side});
    ImGui::PopID();
    mark_last_item(landmark);
    const bool hovered = ImGui::IsItemHovered();
    tooltip(fmt::format("{}: {}", block.shape->faces[face].name, frame.project.find_cell(cell)->name));
    if (hovered) {
        state.next_hover = {block.id, cell};
    }
    if (take_cell(frame, state, clicked, block.id, face) || clicked) {
        frame.selection.select_block(block.id, face);
    }
    offer_cell_drag(frame, cell);

    draw_cell_thumbnail(frame, frame.results.table()->index_of(cell).value(), corner, side);
    const bool selected = frame.selection.block == block.id && frame.selection.face == face;
    if (const bool lit = hovered || (state.hover.cell == cell && !state.hover.block); lit || selected) {
        ImGui::GetWindowDrawList()->AddRect(im(corner - 1.0F), im(corner + side + 1.0F),
                                            lit ? colour::highlight : colour::text, 2, 0, 2);
    }
}

}  // namespace mipwright
