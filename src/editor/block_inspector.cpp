#include "block_inspector.h"

#include "base/text.h"

#include <fmt/core.h>

namespace mipwright {
namespace {

void draw_shape_choice(Frame& frame, const Block& block) {
    property("Shape", "The mesh that the block is drawn with");
    if (!ImGui::BeginCombo("##shape", block.shape->label.c_str())) {
        mark_last_item("Shape");
        return;
    }
    for (const Shape& shape : all_shapes()) {
        if (ImGui::Selectable(shape.label.c_str(), &shape == block.shape)) {
            frame.edit(SetBlockShape{block.id, &shape});
        }
        mark_last_item("Shape/" + shape.name);
    }
    ImGui::EndCombo();
}

void draw_faces(Frame& frame, AtlasState& state, const Block& block) {
    constexpr float most_faces = 6;
    const glm::vec2 corner = vec(ImGui::GetCursorScreenPos()) + glm::vec2(0, 2);
    const float pitch = std::min(std::floor(ImGui::GetContentRegionAvail().x / most_faces), 72.0F);
    const float side = pitch - 8;
    for (int face = 0; face < std::ssize(block.faces); ++face) {
        const std::string& name = block.shape->faces[face].name;
        const glm::vec2 at = corner + glm::vec2(pitch * static_cast<float>(face) + 4, 0);
        ImGui::SetCursorScreenPos(im(at));
        face_button(frame, state, block, face, side, "face/" + name);
        draw_text(at + glm::vec2((side - text_width(name, Font::Small)) / 2, side + 4), pitch + 8, name,
                  face == frame.selection.face ? colour::text : colour::quiet_text, Font::Small);
    }
    ImGui::Dummy({0, 16});
    wrapped_text("Drag a cell from the page onto a face, here, in the list or in 3D. Or click the cell, then the face.",
                 colour::quiet_text, Font::Small);
}

}  // namespace

void BlockInspector::draw_field(const char* label, const char* tip, const Block& block, bool is_id) {
    property(label, tip);
    if (!is_id && std::exchange(focus_name_, false)) {
        ImGui::SetKeyboardFocusHere();
    }
    const std::string stored = is_id ? std::to_string(block.id) : block.name;
    std::string shown = stored;
    const bool changed =
        ImGui::InputText(fmt::format("##{}", label).c_str(), &shown, ImGuiInputTextFlags_AutoSelectAll);
    mark_last_item(label);
    const bool typing_here = typing_ && typing_->field == ImGui::GetItemID();
    if (typing_here && (key_pressed(ImGuiKey_Escape) || (ImGui::IsItemActive() && shown == stored))) {
        typing_.reset();
    } else if (changed && shown != stored) {
        typing_ = {ImGui::GetItemID(), block.id, is_id, shown};
    }
}

void BlockInspector::finish_typing(Frame& frame) {
    if (!typing_ || ImGui::GetActiveID() == typing_->field) {
        return;
    }
    if (typing_->is_id) {
        // What is not a number is refused with the words for an ID out of range.
        frame.edit(SetBlockId{typing_->block, parse_integer(trimmed(typing_->text)).value_or(-1)});
    } else {
        frame.edit(RenameBlock{typing_->block, typing_->text});
    }
    typing_.reset();
}

void BlockInspector::draw(Frame& frame, AtlasState& state) {
    const Block* block = frame.selection.block ? frame.project.find_block(*frame.selection.block) : nullptr;
    if (block == nullptr || !frame.results.table()) {
        wrapped_text("Select a block in the list or in 3D to edit it.");
        return;
    }
    ImGui::PushID(block->id);
    draw_field("Name", "What the game's code calls this block", *block, false);
    draw_field("ID", "The number that the game saves in its worlds. Change it only if no saved world has this block",
               *block, true);
    ImGui::PopID();
    draw_shape_choice(frame, *block);
    draw_faces(frame, state, *block);
}

}  // namespace mipwright
