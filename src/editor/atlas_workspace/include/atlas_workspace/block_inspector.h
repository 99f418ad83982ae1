#pragma once

#include "atlas_workspace/atlas_state.h"
#include "atlas_workspace/typed_fields.h"

namespace mipwright {

// All that can be set on the selected block. With several selected, a change goes to each.
class BlockInspector {
public:
    void draw(Frame& frame, AtlasState& state);
    void draw_properties(Frame& frame);
    void focus_name() { focus_name_ = true; }
    void finish_typing(Frame& frame) { fields_.finish(frame); }

private:
    void draw_identity(const Block& block);
    void draw_face_options(Frame& frame, const AtlasState& state);

    TypedFields fields_;

    bool focus_name_ = false;
    bool every_face_ = false;
};

}  // namespace mipwright
