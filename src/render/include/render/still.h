#pragma once

#include "atlas/block_table.h"

namespace mipwright {

// One picture, drawn without a window on screen. Its makers bring their own OpenGL context.
struct Still {
    Image image;
    int draw_calls = 0;  // Of the block grid.
    int instances = 0;
    double frame_ms = 0;  // After a first frame, in which the driver compiles shaders.
};

// The block grid, as the editor first shows it.
[[nodiscard]] Still render_grid(const Project& project, const BlockTable& table, Size size);

// The ground and the wall, as the editor first shows them.
[[nodiscard]] Still render_distance(const std::shared_ptr<const Texture>& chain, const Sampler& sampler,
                                    AlphaMode alpha_mode, Wrap wrap, Size size);

}  // namespace mipwright
