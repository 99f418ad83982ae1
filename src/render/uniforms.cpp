#include "uniforms.h"

#include "base/templates.h"
#include "render/distance_renderer.h"
#include "render/texts.h"
#include "sampling/texts.h"

#include <algorithm>

namespace mipwright {

void set_camera(const Program& program, const Camera& camera, Size viewport) {
    const auto ray = [&](int x, int y) { return camera.ray_through({x, y}, viewport).direction; };
    const glm::vec3 bottom_left = ray(0, viewport.height);
    program.set("u_eye", camera.eye());
    program.set("u_ray_bottom_left", bottom_left);
    program.set("u_ray_across", ray(viewport.width, viewport.height) - bottom_left);
    program.set("u_ray_up", ray(0, 0) - bottom_left);
    program.set("u_viewport", glm::vec2(viewport.width, viewport.height));
}

void bind_with_sampler(const GpuTexture& chain, int unit, const Sampler& sampler, Wrap wrap, bool driver_taps) {
    constexpr std::array<GLint, wrap_names.size()> wrap_modes{GL_CLAMP_TO_EDGE, GL_REPEAT, GL_MIRRORED_REPEAT};
    const bool nearest = sampler.sampling == Sampling::Nearest;
    const auto max_lod = static_cast<float>(std::min(sampler.max_lod, chain.level_count() - 1));

    glActiveTexture(GL_TEXTURE0 + unit);
    glBindTexture(chain.target(), chain.name());
    glTexParameteri(chain.target(), GL_TEXTURE_MIN_FILTER,
                    nearest ? GL_NEAREST_MIPMAP_LINEAR : GL_LINEAR_MIPMAP_LINEAR);
    glTexParameteri(chain.target(), GL_TEXTURE_MAG_FILTER, nearest ? GL_NEAREST : GL_LINEAR);
    glTexParameteri(chain.target(), GL_TEXTURE_WRAP_S, wrap_modes.at(static_cast<std::size_t>(wrap)));
    glTexParameteri(chain.target(), GL_TEXTURE_WRAP_T, wrap_modes.at(static_cast<std::size_t>(wrap)));
    glTexParameterf(chain.target(), GL_TEXTURE_MAX_LOD, max_lod);
    if (GLAD_GL_EXT_texture_filter_anisotropic != 0) {
        glTexParameteri(chain.target(), GL_TEXTURE_MAX_ANISOTROPY_EXT, driver_taps ? sampler.aniso : 1);
    }

    glActiveTexture(GL_TEXTURE0);
}

std::string shading_source(const ShadingOptions& options) {
    TemplateData data = kainjow::mustache::object{{"preview", true},
                                                  {"array", options.array},
                                                  {"has_options", options.has_options},
                                                  {"driver_taps", options.driver_taps},
                                                  {"premultiplied", true},
                                                  {"aniso", options.has_options ? "u_aniso" : "1.0"},
                                                  {"lod_bias", "u_lod_bias"},
                                                  {"max_lod", "u_max_lod"}};
    data.set("sampler_source", filled(texts::sampler_glsl, data));
    return texts::srgb_glsl + filled(texts::shading_glsl, data);
}

void bind_chain(const Program& program, const GpuTexture& chain, const Sampler& sampler, Wrap wrap, bool driver_taps) {
    bind_with_sampler(chain, 0, sampler, wrap, driver_taps);
    program.set("u_chain", 0);
    program.set("u_needs_decoding", chain.is_srgb() && !chain.reads_linear());
    program.set("u_premultiplied", chain.premultiplied());
    program.set("u_aniso", static_cast<float>(sampler.aniso));
    program.set("u_lod_bias", static_cast<float>(sampler.lod_bias));
    program.set("u_max_lod", static_cast<float>(std::min(sampler.max_lod, chain.level_count() - 1)));
    program.set("u_alpha_cutoff", static_cast<float>(sampler.alpha_cutoff));
}

void set_shading(const Program& program, const Shading& shading, bool tint_by_level) {
    program.set("u_alpha_mode", static_cast<int>(shading.alpha_mode));
    program.set("u_exposure", shading.exposure);
    program.set("u_normal", shading.normal);
    program.set("u_signed_normals", shading.coding.is_signed);
    program.set("u_x_in_alpha", shading.coding.x_in_alpha);
    program.set("u_lacks_z", shading.coding.lacks_z);
    program.set("u_light_direction", Shading::light_direction);
    program.set("u_halfway", Shading::halfway);
    program.set("u_lighting", glm::vec3(Shading::ambient, Shading::diffuse, Shading::specular));
    program.set("u_tint_by_level", tint_by_level);
    program.set("u_level_colours", level_colours);
}

}  // namespace mipwright
