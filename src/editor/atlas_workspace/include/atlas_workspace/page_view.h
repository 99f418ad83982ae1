#pragma once

#include "atlas_workspace/page_tools.h"
#include "panels/pan_zoom.h"
#include "panels/texel_picture.h"

namespace mipwright {

// One level of one of the atlas's pages, or of one of its maps, with the cells marked.
class PageView {
public:
    void draw_header(Frame& frame, AtlasState& state);
    void draw(Frame& frame, AtlasState& state);
    void fit() { pan_zoom_.fit(); }

private:
    [[nodiscard]] const PatchedTexture& shown(const BlockTable& table);
    void follow_selection(const Frame& frame);
    void draw_outlines(const Frame& frame, const AtlasState& state, const ShownPage& shown) const;
    void use_pointer(Frame& frame, AtlasState& state, const ShownPage& shown);

    int page_ = 0;
    int level_ = 0;
    std::optional<MapRole> role_;
    std::pair<BlockId, int> followed_{-1, 0};  // The selected block, and its page.
    PanZoom pan_zoom_{PanZoom::Fit::Largest};
    TexelPicture picture_;
    PageTools tools_;
};

}  // namespace mipwright
