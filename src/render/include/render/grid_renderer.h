#pragma once

#include "atlas/block_table.h"
#include "base/camera.h"
#include "moire/shading.h"
#include "render/gpu_texture.h"
#include "render/instance_batch.h"
#include "render/scene_buffer.h"

#include <map>
#include <span>
#include <tuple>

namespace mipwright {

struct GridScene {
    Camera camera;
    bool shaded = true;
    int lit_block = -1;  // Indices into the table, of what is highlighted.
    int lit_cell = -1;
    Shading shading;                 // Each block has its own alpha mode.
    std::optional<Sampler> sampler;  // Empty: the table's.
    bool tint_by_level = false;

    bool operator==(const GridScene&) const = default;
};

// From the south-east and above, with every instance in view.
[[nodiscard]] Camera overview_camera(const Project& project, Size viewport);

// Draws a project's instances with one call for each shape, page and alpha mode.
// Faces look their cells up in a table on the GPU, so assigning one changes no mesh and no texture.
class GridRenderer {
public:
    GridRenderer();

    // `table` is made from `project`.
    void set_contents(const Project& project, const BlockTable& table);

    // `pages` follows the table's, and reads light. Returns the number of draw calls for blocks.
    int draw(const GridScene& scene, std::span<const GpuTexture* const> pages, Size size, RenderTarget& picture);

private:
    struct BatchKey {
        AlphaMode alpha_mode = AlphaMode::Opaque;
        int page = 0;
        const Shape* shape = nullptr;

        // Blended blocks are drawn last.
        bool operator<(const BatchKey& other) const {
            return std::tuple(alpha_mode == AlphaMode::Blend, alpha_mode, page, shape) <
                   std::tuple(other.alpha_mode == AlphaMode::Blend, other.alpha_mode, other.page, other.shape);
        }
    };

    // An array that the vertex shader reads.
    struct LookupTable {
        GlObject buffer = GlObject::buffer();
        GlObject texture = GlObject::texture();

        void upload(std::span<const std::byte> bytes, GLenum format) const;
        void bind(const Program& program, const char* uniform, int unit) const;
    };

    void upload_tables(const BlockTable& table);

    SceneBuffer buffer_;
    ScreenPass backdrop_;
    Program blocks_;
    LookupTable face_cells_;
    LookupTable cell_uvs_;
    int faces_per_block_ = 0;
    Sampler sampler_;
    std::map<BatchKey, InstanceBatch> batches_;
};

}  // namespace mipwright
