#pragma once

#include "atlas_workspace/atlas_state.h"
#include "atlas_workspace/typed_fields.h"

namespace mipwright {

// A row for each of the block's state names, to choose the state that is edited and painted.
void draw_state_choice(Frame& frame, AtlasState& state, const Block& block);

// Which states the selected blocks have, and how they join their neighbours.
class StateInspector {
public:
    void draw(Frame& frame, AtlasState& state);
    void finish_typing(Frame& frame) { fields_.finish(frame); }

private:
    void draw_names(Frame& frame, const Block& block);
    void draw_joining(Frame& frame, const Block& block);

    TypedFields fields_;
};

}  // namespace mipwright
