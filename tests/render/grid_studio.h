#pragma once

#include "render/gl_window.h"
#include "render/grid_renderer.h"
#include "support.h"

#include <algorithm>
#include <list>

namespace mipwright::testing {

// The driver's sRGB conversions may each be a code off.
inline bool alike(const TexelCodes& first, const TexelCodes& second) {
    return std::ranges::equal(first, second, [](int a, int b) { return std::abs(a - b) <= 2; });
}

struct GridStudio {
    void show(const Project& project, const BakedAtlas& atlas) {
        if (uploaded != atlas.pages[0].colour.stored.base()) {
            uploaded = atlas.pages[0].colour.stored.base();
            textures.clear();
            pages.clear();
            for (const BakedPage& page : atlas.pages) {
                pages.push_back(GpuPage::of(page, [&](const PatchedTexture& plane) {
                    textures.emplace_back(plane, GpuTexture::Reading::Light).upload_all();
                    return &textures.back();
                }));
            }
        }
        renderer.set_contents(project, std::make_shared<const BlockTable>(make_block_table(project, atlas)));
    }

    void shoot(const Camera& from, Size size, const std::optional<Sampler>& sampler = {}) {
        camera = from;
        draw_calls =
            renderer.draw({.camera = camera, .shaded = false, .sampler = sampler, .plain_sampler = plain_sampler},
                          pages, size, target);
        picture = target.read();
    }

    [[nodiscard]] TexelCodes seen_at(glm::vec3 point) const {
        const glm::ivec2 pixel(camera.pixel_of(point, picture.size()).value());
        return picture.view().texel(pixel.x, pixel.y);
    }

    GlWindow window = GlWindow::hidden();
    GridRenderer renderer;
    RenderTarget target;
    std::shared_ptr<const TextureLayers> uploaded;
    std::list<GpuTexture> textures;
    std::vector<GpuPage> pages;
    Camera camera;
    Image picture;
    int draw_calls = 0;
    bool plain_sampler = false;
};

// Red at the top left, green at the top right, blue at the bottom left.
inline Image quadrants() {
    return painted({16, 16}, [](int x, int y) { return std::array{red, green, blue, white}.at(x / 8 + y / 8 * 2); });
}

}  // namespace mipwright::testing
