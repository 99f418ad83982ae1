#include "uniforms.h"

#include "render/distance_renderer.h"
#include "render/texts.h"
#include "sampling/shader_source.h"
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

glm::vec3 colour_of(Background background) {
    constexpr std::array<glm::vec3, background_names.size()> colours{
        {{0, 0, 0}, {0.216F, 0.216F, 0.216F}, {1, 1, 1}, {1, 0, 1}}};
    return colours.at(static_cast<std::size_t>(background));
}

void draw_sky(const ScreenPass& sky, const Camera& camera, Size viewport, std::optional<Background> background) {
    sky.use();
    set_camera(sky, camera, viewport);
    sky.set("u_background", background ? colour_of(*background) : Shading::background);
    sky.set("u_zenith", background ? colour_of(*background) : glm::vec3(0.07F, 0.14F, 0.30F));
    sky.draw();
}

namespace {

// `set` is for a texture's parameters, or a sampler object's.
void set_parameters(PFNGLTEXPARAMETERIPROC set, GLenum owner, const Sampler& sampler, Edges edges) {
    constexpr std::array<GLint, wrap_names.size()> wrap_modes{GL_CLAMP_TO_EDGE, GL_REPEAT, GL_MIRRORED_REPEAT};
    const bool nearest = sampler.filter() == Sampling::Nearest;
    set(owner, GL_TEXTURE_MIN_FILTER, nearest ? GL_NEAREST_MIPMAP_LINEAR : GL_LINEAR_MIPMAP_LINEAR);
    set(owner, GL_TEXTURE_MAG_FILTER, nearest ? GL_NEAREST : GL_LINEAR);
    set(owner, GL_TEXTURE_WRAP_S, wrap_modes.at(static_cast<std::size_t>(edges.across)));
    set(owner, GL_TEXTURE_WRAP_T, wrap_modes.at(static_cast<std::size_t>(edges.down)));
    set(owner, GL_TEXTURE_MAX_LOD, sampler.max_lod);
}

}  // namespace

bool covers_samples(const Sampler& sampler, AlphaMode mode) {
    return sampler.multisample && (sampler.reads > 0 ? is_cut_out(mode) : mode == AlphaMode::Coverage);
}

void set_sampler(GLenum target, const Sampler& sampler, Edges edges) {
    set_parameters(glTexParameteri, target, sampler, edges);
}

void bind_for_the_driver(const Program& program, GLuint texture, const GlObject& object, const Sampler& sampler,
                         Edges edges) {
    constexpr int unit = 7;  // Nothing else uses it, so the sampler object can stay bound.
    set_parameters(glSamplerParameteri, object.name(), sampler, edges);
    if (GLAD_GL_EXT_texture_filter_anisotropic != 0) {
        glSamplerParameteri(object.name(), GL_TEXTURE_MAX_ANISOTROPY_EXT, sampler.aniso);
    }
    glBindSampler(unit, object.name());
    glActiveTexture(GL_TEXTURE0 + unit);
    glBindTexture(GL_TEXTURE_2D, texture);
    glActiveTexture(GL_TEXTURE0);
    program.set("u_drivers_chain", unit);
}

void bind_with_sampler(const GpuTexture& chain, int unit, const Sampler& sampler, Wrap wrap) {
    glActiveTexture(GL_TEXTURE0 + unit);
    glBindTexture(chain.target(), chain.name());
    set_sampler(chain.target(), sampler, Edges::all(wrap));
    glActiveTexture(GL_TEXTURE0);
}

std::string shading_source(const ShadingVariant& variant) {
    TemplateData data =
        shader_data({.sampling = variant.square_texels ? Sampling::Nearest : Sampling::Linear,
                     .reads = variant.own_filter ? 1 : 0,
                     .containment = {.layers_repeat = variant.layers_repeat}},
                    {.cells = variant.cells, .array = variant.array, .premultiplied = variant.premultiplied});
    for (const std::string name :
         {"reads", "lod_bias", "max_lod", "alpha_cutoff", "texel_reach", "gutter", "by_alpha"}) {
        data.set(name, "u_" + name);
    }
    data.set("aniso", variant.has_options ? "u_aniso" : "1.0");
    data.set("preview", true);
    data.set("has_options", variant.has_options);
    data.set("driver_taps", variant.driver_taps);
    data.set("sampler_source", shader_source(texts::sampler_glsl, data));
    return texts::srgb_glsl + filled(texts::shading_glsl, data);
}

void bind_chain(const Program& program, const GpuTexture& chain, const Sampler& sampler, Wrap wrap) {
    bind_with_sampler(chain, 0, sampler, wrap);
    program.set("u_chain", 0);
    program.set("u_needs_decoding", chain.is_srgb() && !chain.reads_linear());
    set_sampler_uniforms(program, sampler, chain.level_count());
}

void set_sampler_uniforms(const Program& program, const Sampler& sampler, int level_count) {
    program.set("u_reads", static_cast<float>(sampler.reads));
    program.set("u_samples", sampler.multisample ? 4.0F : 1.0F);
    program.set("u_texel_reach", static_cast<float>(sampler.containment.texel_reach));
    program.set("u_gutter", static_cast<float>(sampler.containment.gutter));
    program.set("u_aniso", static_cast<float>(sampler.aniso));
    program.set("u_lod_bias", static_cast<float>(sampler.lod_bias));
    program.set("u_max_lod", static_cast<float>(std::min(sampler.max_lod, level_count - 1)));
    program.set("u_alpha_cutoff", static_cast<float>(sampler.alpha_cutoff));
}

void set_shading(const Program& program, const Shading& shading, bool premultiplied, bool tint_by_level) {
    program.set("u_alpha_mode", static_cast<int>(shading.alpha_mode));
    program.set("u_by_alpha", shading.weights_by_alpha() && !premultiplied ? 1.0F : 0.0F);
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
