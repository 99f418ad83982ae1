#pragma once

#include "frame.h"
#include "panes.h"
#include "render/distance_renderer.h"

#include <array>

namespace mipwright {

class DistanceWorkspace : public WorkspaceView {
public:
    void draw(Frame& frame) override;
    void run(Command command, Frame& frame) override;

private:
    enum class Method { NoMips, NaiveBox, Ours };

    // One half of the split view, drawn again only when something about it changes.
    struct Side {
        Method method;
        RenderTarget picture;
        DistanceScene drawn;
        std::weak_ptr<const Inspected> drawn_from;
    };

    void draw_toolbar(Frame& frame);
    void draw_view(Frame& frame);
    void draw_side(Frame& frame, Side& side, glm::vec2 corner, Size size);
    void draw_controls(Frame& frame);
    void move_camera(const Viewport& view);

    SidePanes widths_{216, 290};
    DistanceScene scene_;
    bool split_ = true;
    bool gliding_ = false;
    float glide_speed_ = 0.15F;
    DistanceRenderer renderer_;
    std::array<Side, 2> sides_{{{Method::NoMips}, {Method::Ours}}};
};

}  // namespace mipwright
