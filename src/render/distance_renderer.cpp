#include "render/distance_renderer.h"

#include "shader_sources.h"
#include "uniforms.h"

namespace mipwright {

DistanceRenderer::DistanceRenderer()
    : sky_({shaders::camera_glsl, shaders::sky_frag}),
      own_taps_({shaders::srgb_glsl, shaders::camera_glsl, shaders::sampler_glsl, shaders::distance_frag}),
      driver_taps_({"#define DRIVER_TAPS\n", shaders::srgb_glsl, shaders::camera_glsl, shaders::sampler_glsl,
                    shaders::distance_frag}) {}

void DistanceRenderer::draw(const DistanceScene& scene, Size size, RenderTarget& picture) {
    buffer_.begin(size);
    sky_.use();
    set_camera(sky_, scene.camera, size);
    sky_.draw();

    const ScreenPass& pass = scene.driver_taps ? driver_taps_ : own_taps_;
    pass.use();
    set_camera(pass, scene.camera, size);
    pass.set("u_travel", scene.travel);
    pass.set("u_tint_by_level", scene.tint_by_level);
    pass.set("u_level_colours", level_colours);
    glEnable(GL_BLEND);
    for (const DistanceSurface* surface : {&scene.ground, &scene.wall}) {
        bind_chain(pass, *surface->chain, scene.sampler, scene.wrap, scene.driver_taps);
        set_alpha_mode(pass, surface->alpha_mode);
        pass.set("u_is_wall", surface == &scene.wall);
        pass.draw();
    }
    buffer_.show_in(picture);
}

}  // namespace mipwright
