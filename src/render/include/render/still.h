#pragma once

#include "atlas/block_table.h"
#include "render/gl_window.h"
#include "render/picking.h"
#include "render/replay.h"
#include <list>

namespace mipwright {

struct Still {
    Image image;
    int draw_calls = 0;  // Of the block grid or the model, for one eye.
    int instances = 0;
    double frame_ms = 0;         // After a first frame, in which the driver compiles shaders.
    std::optional<Pick> picked;  // What the crosshair is on.
};

// Draws a scene as the editor first shows it, without a window on screen. It brings its own OpenGL context.
class OffscreenRenderer {
public:
    // The ground and the wall.
    OffscreenRenderer(const std::shared_ptr<const Texture>& chain, const Shading& shading, const Sampler& sampler,
                      Wrap wrap, const SamplerSettings& viewing);
    // The block grid.
    OffscreenRenderer(const Project& project, const BlockTable& table, const Shading& shading, bool shaded);

    // A model, seen by one of its cameras, or with -1 whole. `chains` are those of `textures`, and may be null.
    OffscreenRenderer(const std::shared_ptr<const IndexedMesh>& model,
                      std::span<const std::shared_ptr<const Texture>> chains, std::vector<ModelTexture> textures,
                      int camera, const SamplerSettings& viewing);

    // With an eye distance in metres, both eyes side by side.
    [[nodiscard]] Still still(Size size, std::optional<double> eye_distance);
    // It lasts until the next glide.
    [[nodiscard]] const Recording& glide(Size size, int frames, Progress& progress);

private:
    const GpuTexture* uploaded(const PatchedTexture& texture);
    [[nodiscard]] DistanceScene scene_for(Size size) const;

    GlWindow window_ = GlWindow::hidden();
    std::list<GpuTexture> textures_;
    LabRenderer renderer_;
    DistanceScene scene_;
    SamplerSettings viewing_;
    int camera_ = -1;
    Project project_;
    std::shared_ptr<const BlockTable> table_;  // Null without blocks.
    std::optional<Recording> recording_;
};

}  // namespace mipwright
