#include "atlas_workspace/typed_fields.h"

#include "widgets/widgets.h"

namespace mipwright {

void TypedFields::draw(const std::string& name, const std::string& stored, MakeEdit make_edit, const char* hint) {
    std::string shown = stored;
    const bool changed = text_field(name, shown, hint);
    const bool typing_here = typing_ && typing_->field == ImGui::GetItemID();
    if (typing_here && (key_pressed(ImGuiKey_Escape) || (ImGui::IsItemActive() && shown == stored))) {
        typing_.reset();
    } else if (changed && shown != stored) {
        typing_ = {ImGui::GetItemID(), shown, std::move(make_edit)};
    }
}

void TypedFields::finish(Frame& frame) {
    if (typing_ && ImGui::GetActiveID() != typing_->field) {
        frame.edit(typing_->make_edit(typing_->text));
        typing_.reset();
    }
}

}  // namespace mipwright
