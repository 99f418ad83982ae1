#pragma once

#include "panels/frame.h"
#include "widgets/imgui_api.h"

namespace mipwright {

// Text fields whose text becomes one edit when they lose the keyboard.
class TypedFields {
public:
    using MakeEdit = std::function<Edit(const std::string&)>;

    // `make_edit` holds copies of what it needs, since the selection may move on before the text is handed in.
    void draw(const std::string& name, const std::string& stored, MakeEdit make_edit, const char* hint = "");
    // Hands in what was being typed, if its field has lost the keyboard or is no longer shown. Call it every frame.
    void finish(Frame& frame);

private:
    struct Typing {
        ImGuiID field = 0;
        std::string text;
        MakeEdit make_edit;
    };
    std::optional<Typing> typing_;
};

}  // namespace mipwright
