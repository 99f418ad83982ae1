#pragma once

#include "atlas_workspace/grid_tools.h"
#include "render/grid_renderer.h"

namespace mipwright {

// The live 3D grid.
class GridView {
public:
    void draw(Frame& frame, AtlasState& state);
    void frame_everything() { needs_framing_ = true; }

private:
    void move_camera(const Viewport& view, GridTool tool);
    [[nodiscard]] bool hides_a_new_block(const Frame& frame, Size size);
    void redraw_if_changed(Frame& frame, const AtlasState& state, Size size);

    Camera camera_;
    bool needs_framing_ = true;
    std::size_t known_blocks_ = 0;
    GridTools tools_;
    GridRenderer renderer_;
    RenderTarget picture_;
    int draw_calls_ = 0;

    // What the picture shows.
    GridScene drawn_scene_;
    std::vector<GpuPage> drawn_pages_;
};

}  // namespace mipwright
