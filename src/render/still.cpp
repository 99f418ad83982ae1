#include "render/still.h"

#include "render/distance_renderer.h"
#include "render/gl_window.h"
#include "render/grid_renderer.h"

#include <chrono>
#include <deque>
#include <functional>

namespace mipwright {
namespace {

Still timed(const std::function<int(RenderTarget&)>& draw) {
    RenderTarget picture;
    draw(picture);
    glFinish();
    const auto start = std::chrono::steady_clock::now();
    const int draw_calls = draw(picture);
    glFinish();
    const std::chrono::duration<double, std::milli> time = std::chrono::steady_clock::now() - start;
    return {.image = picture.read(), .draw_calls = draw_calls, .frame_ms = time.count()};
}

}  // namespace

Still render_grid(const Project& project, const BlockTable& table, Size size) {
    const GlWindow window = GlWindow::hidden();
    std::deque<GpuTexture> textures;
    std::vector<const GpuTexture*> pages;
    for (const TablePage& page : table.pages) {
        textures.emplace_back(page.texture, GpuTexture::Reading::Light).upload_all();
        pages.push_back(&textures.back());
    }
    GridRenderer renderer;
    renderer.set_contents(project, table);
    const GridScene scene{overview_camera(project, size)};
    Still still = timed([&](RenderTarget& picture) { return renderer.draw(scene, pages, size, picture); });
    still.instances = static_cast<int>(project.instances->size());
    return still;
}

Still render_distance(const std::shared_ptr<const Texture>& chain, const Sampler& sampler, AlphaMode alpha_mode,
                      Wrap wrap, Size size) {
    const GlWindow window = GlWindow::hidden();
    GpuTexture texture(chain, GpuTexture::Reading::Light);
    texture.upload_all();
    DistanceRenderer renderer;
    const DistanceScene scene{
        .ground = {&texture, alpha_mode}, .wall = {&texture, alpha_mode}, .sampler = sampler, .wrap = wrap};
    return timed([&](RenderTarget& picture) {
        renderer.draw(scene, size, picture);
        return 0;
    });
}

}  // namespace mipwright
