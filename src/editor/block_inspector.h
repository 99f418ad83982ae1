#pragma once

#include "atlas_state.h"

namespace mipwright {

// The selected block's name, ID, shape and faces.
class BlockInspector {
public:
    void draw(Frame& frame, AtlasState& state);
    void focus_name() { focus_name_ = true; }

    // Hands in what was being typed, if its field has lost the keyboard or is no longer shown. Call it every frame.
    void finish_typing(Frame& frame);

private:
    struct Typing {
        ImGuiID field = 0;
        BlockId block = 0;  // The selection may have moved on by the time that the text is handed in.
        bool is_id = false;
        std::string text;
    };

    void draw_field(const char* label, const char* tip, const Block& block, bool is_id);

    std::optional<Typing> typing_;
    bool focus_name_ = false;
};

}  // namespace mipwright
