#include "atlas_workspace/cell_inspector.h"

#include "atlas_workspace/tint_widgets.h"
#include "cell_commands.h"
#include "panels/thumbnails.h"
#include "widgets/widgets.h"

#include <algorithm>

namespace mipwright {
namespace {

void draw_face_choice(Frame& frame, AtlasState& state, const Block& block) {
    constexpr float side = 24;
    constexpr std::size_t most_shown = 6;
    const float right = ImGui::GetContentRegionMax().x;
    const std::vector<ShapeFace>& faces = frame.selection.look_in(frame.project).shape->faces;
    for (const ShapeFace& face : std::span(faces).first(std::min(faces.size(), most_shown))) {
        face_button(frame, state, {block.id, face.name, frame.selection.variant, frame.selection.state}, side,
                    "face/" + face.name);
        ImGui::SameLine(0, 5);
    }
    ImGui::SetCursorPosX(right - 4 * (icon_button_width + 2) + 2);
    const std::size_t asked = frame.commands.size();
    for (const Command command :
         {Command::OpenInPainter, Command::ShowInFolder, Command::ReplacePicture, Command::CutCell}) {
        frame.command_button(command, true, icon_button_width);
        ImGui::SameLine(0, 2);
    }
    ImGui::NewLine();
    // These are about the cell that is shown here, whatever is selected in the page.
    if (frame.commands.size() > asked) {
        frame.selection.cells.clear();
    }
}

// The top one comes first, as in a painter.
void draw_layer_rows(Frame& frame, const Cell& cell) {
    LayerCells edit{frame.selection.blocks(), cell.id, layers_of(frame.project, cell)};
    for (int index = static_cast<int>(edit.layers.size()) - 1; index >= 0 && edit.layers.size() > 1; --index) {
        const std::string& name = cell_with(frame.project, edit.layers[index].cell).name;
        const float side = ImGui::GetFrameHeight();
        ImGui::PushID(index);
        draw_cell_thumbnail(frame, {.cell = edit.layers[index].cell, .tint = edit.layers[index].tint},
                            vec(ImGui::GetCursorScreenPos()), side);
        ImGui::Dummy({side, side});
        ImGui::SameLine(0, 6);
        if (tint_row(name_within(100, name), "Multiplies this layer's colour", edit.layers[index].tint,
                     2 * (icon_button_width + 2))) {
            frame.drag_edit(edit);
        }
        mark_last_item("layer/" + name);
        LayerCells changed = edit;
        if (icon_button(icon::up, "Raise layer", "Raise this layer", index + 1 < std::ssize(edit.layers))) {
            std::swap(changed.layers[index], changed.layers[index + 1]);
            frame.edit(changed);
        }
        if (icon_button(icon::close, "Remove layer", "Take this layer away")) {
            changed.layers.erase(changed.layers.begin() + index);
            changed.layers.front().tint = changed.layers.size() > 1 ? changed.layers.front().tint : no_tint;
            frame.edit(changed);
        }
        ImGui::PopID();
    }
}

void draw_layers(Frame& frame, const Cell& cell) {
    draw_layer_rows(frame, cell);
    const float width = std::floor((ImGui::GetContentRegionAvail().x - 2) / 2);
    for (const bool lies_under : {true, false}) {
        if (!lies_under) {
            ImGui::SameLine(0, 2);
        }
        if (button({.icon = icon::add,
                    .label = lies_under ? "Layer under" : "Layer over",
                    .tip = "Click to choose a cell, or drop one here",
                    .enabled = !frame.project.keeps_layout(),
                    .width = width})) {
            ask_for_layer(frame, cell.id, frame.selection.blocks(), lies_under);
        } else if (const std::optional<CellId> added = dropped_cell()) {
            frame.edit(with_layer(frame.project, cell.id, frame.selection.blocks(), *added, lies_under));
        }
    }
}

}  // namespace

void CellInspector::draw(Frame& frame, AtlasState& state) {
    const Block* block = block_to_inspect(frame);
    if (block == nullptr) {
        return;
    }
    ImGui::Dummy({0, 0});
    draw_face_choice(frame, state, *block);
    const Cell& cell = cell_with(frame.project, frame.selection.face_in(frame.project).cell);
    const std::string size = to_string(frame.project.size_of(cell));
    const glm::vec2 corner = vec(ImGui::GetCursorScreenPos());
    const float width = ImGui::GetContentRegionAvail().x - text_width(size);
    ImGui::Dummy({width, height_of(Font::Text)});
    tooltip(frame.project.image_of(cell).string());
    draw_text(corner, width - 8, cell.name);
    draw_text(corner + glm::vec2(width, 0), text_width(size) + 1, size, colour::quiet_text);
    draw_layers(frame, cell);
    animation_.draw(frame, state, cell);
}

}  // namespace mipwright
