#pragma once

#include "atlas_state.h"
#include "image_canvas.h"

namespace mipwright {

// The atlas page with its cells.
class PageView {
public:
    void draw(Frame& frame, AtlasState& state);
    void fit() { pan_zoom_.fit(); }

private:
    void draw_outlines(const Frame& frame, const AtlasState& state, const Viewport& view) const;
    void use_pointer(Frame& frame, AtlasState& state, const Viewport& view);

    PanZoom pan_zoom_{PanZoom::Fit::Largest};
    TexelPicture picture_;
    std::optional<CellId> pressed_cell_;
};

}  // namespace mipwright
