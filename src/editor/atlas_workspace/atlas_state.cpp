#include "atlas_workspace/atlas_state.h"

#include "panels/thumbnails.h"

#include <fmt/core.h>

namespace mipwright {
namespace {

constexpr const char* cell_payload = "cell";

}  // namespace

bool AtlasState::lights(const Block& block) const {
    return hover.block ? hover.block == block.id : hover.cell && block.appearance->uses(*hover.cell);
}

const Block* block_to_inspect(Frame& frame) {
    const Block* block = frame.selection.block ? frame.project.find_block(*frame.selection.block) : nullptr;
    if (block == nullptr || !frame.results.table()) {
        wrapped_text("Select a block in the list or in 3D to edit it.");
        return nullptr;
    }
    frame.selection.keep_valid(frame.project);
    return block;
}

void choose_state(Frame& frame, const AtlasState& state, StateNumber number) {
    frame.selection.state = number;
    const Instance* instance = state.tool != GridTool::Paint && state.tool != GridTool::Fill
                                   ? frame.selection.instance_in(frame.project)
                                   : nullptr;
    if (instance != nullptr) {
        frame.edit(SetInstanceState{instance->position, number});
    }
}

void click_cell(Frame& frame, AtlasState& state, std::optional<CellId> cell) {
    std::set<CellId>& cells = frame.selection.cells;
    if (!ImGui::GetIO().KeyCtrl) {
        cells.clear();
    }
    if (cell && cells.erase(*cell) == 0) {
        cells.insert(*cell);
    }
    if (cell && !ImGui::GetIO().KeyCtrl) {
        state.pick_up(*cell);
    }
}

void open_cell_menu(Frame& frame, AtlasState& state, std::optional<CellId> cell) {
    if (cell && !frame.selection.cells.contains(*cell)) {
        frame.selection.cells = {*cell};
    }
    state.menu_to_open = cell ? ContextMenu::Cells : ContextMenu::Page;
}

void open_block_menu(Frame& frame, AtlasState& state, BlockId block) {
    if (!frame.selection.has(block) || !frame.selection.cells.empty()) {
        frame.selection.select_block(block);
    }
    state.menu_to_open = ContextMenu::Blocks;
}

void offer_cell_drag(Frame& frame, CellId cell) {
    if (!ImGui::IsMouseDown(ImGuiMouseButton_Left) || frame.project.find_cell(cell) == nullptr ||
        !ImGui::BeginDragDropSource()) {
        return;
    }
    constexpr float side = 32;
    ImGui::SetDragDropPayload(cell_payload, &cell, sizeof cell);
    draw_cell_thumbnail(frame, {cell}, vec(ImGui::GetCursorScreenPos()), side);
    ImGui::Dummy({side, side});
    ImGui::SameLine();
    text(
        fmt::format("{}\nDrop on a face (with Shift, on all), an ID or the page", frame.project.find_cell(cell)->name));
    ImGui::EndDragDropSource();
}

std::optional<CellId> dropped_cell(bool outlined) {
    std::optional<CellId> cell;
    if (ImGui::BeginDragDropTarget()) {
        const ImGuiDragDropFlags flags = outlined ? 0 : ImGuiDragDropFlags_AcceptNoDrawDefaultRect;
        if (const ImGuiPayload* dropped = ImGui::AcceptDragDropPayload(cell_payload, flags)) {
            cell = *static_cast<const CellId*>(dropped->Data);
        }
        ImGui::EndDragDropTarget();
    }
    return cell;
}

bool take_cell(Frame& frame, const AtlasState& state, bool clicked, const FaceChoice& target, bool outlined) {
    std::optional<CellId> cell = dropped_cell(outlined);
    if (!cell && clicked && state.tool == GridTool::Assign) {
        cell = state.picked_cell;
    }
    if (cell) {
        const bool is_one_of_several = frame.selection.has(target.block) && !frame.selection.also.empty();
        frame.edit(ChangeFaces{.blocks = is_one_of_several ? frame.selection.blocks() : std::vector{target.block},
                               .face = ImGui::GetIO().KeyShift ? "" : target.face,
                               .variant = is_one_of_several ? std::nullopt : target.variant,
                               .cell = cell,
                               .state = is_one_of_several ? std::nullopt : target.state,
                               .state_alone = state.edits_state_alone});
    }
    return cell.has_value();
}

void face_button(Frame& frame, AtlasState& state, const FaceChoice& target, float side, const std::string& landmark) {
    const Block& block = *frame.project.find_block(target.block);
    const BlockState& own = block.appearance->state(target.state.value_or(0));
    const Variant& look = own.variants[target.variant.value_or(0)];
    const int face = look.shape->face_named(target.face).value();
    const Face& shown = look.faces[face];
    const CellId cell = shown.cell;
    const glm::vec2 corner = vec(ImGui::GetCursorScreenPos());
    ImGui::PushID(face);
    const bool clicked = ImGui::InvisibleButton("face", {side, side});
    ImGui::PopID();
    mark_last_item(landmark);
    const bool hovered = ImGui::IsItemHovered();
    if (is_right_clicked()) {
        open_cell_menu(frame, state, cell);
    }
    tooltip(fmt::format("{}: {}\nDrag a cell here from the page, or click the cell and then this", target.face,
                        frame.project.find_cell(cell)->name));
    if (hovered) {
        state.next_hover = {block.id, cell};
    }
    if (take_cell(frame, state, clicked, target) || clicked) {
        std::set<BlockId> others = frame.selection.block == block.id ? frame.selection.also : std::set<BlockId>();
        frame.selection.select_block(block.id, face);
        frame.selection.state = own.number;
        frame.selection.also = std::move(others);
    }
    offer_cell_drag(frame, cell);

    draw_cell_thumbnail(frame, shown, corner, side);
    const bool selected =
        frame.selection.block == block.id && frame.selection.state == own.number && frame.selection.face == face;
    if (const bool lit = hovered || (state.hover.cell == cell && !state.hover.block); lit || selected) {
        ImGui::GetWindowDrawList()->AddRect(im(corner - 1.0F), im(corner + side + 1.0F),
                                            lit ? colour::highlight : colour::text, 2, 0, 2);
    }
}

}  // namespace mipwright
