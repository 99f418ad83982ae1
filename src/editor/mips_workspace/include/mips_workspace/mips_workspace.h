#pragma once

#include "mips_workspace/mip_panels.h"
#include "panels/pan_zoom.h"

namespace mipwright {

class MipsWorkspace : public WorkspaceView {
public:
    void draw(Frame& frame) override;
    void run(Command command, Frame& frame) override;

private:
    enum class Tab { Settings, Channels, Measure };

    enum class CubeView { Face, Cross, Sky };

    void draw_cube(Frame& frame, const Inspection& inspection, const Viewport& view);
    void follow(const Inspected& inspected);
    void draw_toolbar(Frame& frame);
    void draw_centre(Frame& frame, const Inspected* inspected);
    void draw_view(Frame& frame, const Inspection& inspection, const Viewport& view);
    void draw_display_choices(const Inspection& inspection);
    void draw_details(Frame& frame, const Inspected* inspected);

    TexelStyle style_;
    bool one_size_ = true;
    int level_ = 0;
    Tab tab_ = Tab::Settings;
    Subject shown_subject_;
    Size shown_size_;
    PanZoom pan_zoom_{PanZoom::Fit::WholePixels};
    Comparison comparison_;
    Banners banners_;
    TexelPicture strip_picture_;
    CubeView cube_view_ = CubeView::Cross;
    Camera sky_camera_{.field_of_view_degrees = 80};
    TexelPicture cube_picture_;
};

}  // namespace mipwright
