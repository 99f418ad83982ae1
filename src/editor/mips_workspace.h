#pragma once

#include "image_canvas.h"

namespace mipwright {

class MipsWorkspace : public WorkspaceView {
public:
    void draw(Frame& frame) override;
    void run(Command command, Frame& frame) override;

private:
    void draw_toolbar(Frame& frame);
    void draw_view(Frame& frame);
    void draw_strip(Frame& frame, const std::shared_ptr<const Texture>& chain);
    void draw_details(Frame& frame) const;

    SidePanes widths_{216, 290};
    TexelStyle style_;
    bool one_size_ = true;
    int level_ = 0;
    Subject shown_subject_;
    PanZoom pan_zoom_{PanZoom::Fit::WholePixels};
    TexelPicture view_picture_;
    TexelPicture strip_picture_;
};

}  // namespace mipwright
