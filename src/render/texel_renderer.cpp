#include "render/texel_renderer.h"

#include "shader_sources.h"

namespace mipwright {

TexelRenderer::TexelRenderer() : pass_({shaders::texels_frag}) {}

void TexelRenderer::draw(const GpuTexture& texture, std::span<const TexelView> views, Size size,
                         RenderTarget& picture) const {
    picture.begin(size);
    glClearColor(0, 0, 0, 0);
    glClear(GL_COLOR_BUFFER_BIT);
    glActiveTexture(GL_TEXTURE0);
    glBindTexture(GL_TEXTURE_2D, texture.name());
    pass_.use();
    for (const TexelView& view : views) {
        picture.set_viewport(view.part);
        pass_.set("u_level", view.level);
        pass_.set("u_viewport", glm::vec2(view.part.width, view.part.height));
        pass_.set("u_origin", view.origin);
        pass_.set("u_extent", view.extent);
        pass_.set("u_channels", glm::vec4(view.style.channels));
        pass_.set("u_grid", view.style.grid);
        pass_.set("u_checker", view.style.checker);
        pass_.set("u_tiled", view.style.tiled);
        pass_.set("u_wrap", static_cast<int>(view.style.wrap));
        pass_.draw();
    }
}

}  // namespace mipwright
