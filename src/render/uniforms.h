#pragma once

#include "base/camera.h"
#include "render/gpu_texture.h"
#include "render/shading_variant.h"
#include "sampling/shading.h"

namespace mipwright {

// For camera.glsl.
void set_camera(const Program& program, const Camera& camera, Size viewport);

// In linear RGB.
[[nodiscard]] glm::vec3 colour_of(Background background);
// `sky` is sky.frag.
void draw_sky(const ScreenPass& sky, const Camera& camera, Size viewport, std::optional<Background> background);

// Whether alpha goes to coverage.
[[nodiscard]] bool covers_samples(const Sampler& sampler, AlphaMode mode);

// On the texture that is bound.
void set_sampler(GLenum target, const Sampler& sampler, Edges edges);
// For a variant with the driver's taps. Anisotropy is on only in `object`, since it would change our own reads too.
void bind_for_the_driver(const Program& program, GLuint texture, const GlObject& object, const Sampler& sampler,
                         Edges edges);
void bind_with_sampler(const GpuTexture& chain, int unit, const Sampler& sampler, Wrap wrap);

// shading.glsl, with the exported sampler in it.
[[nodiscard]] std::string shading_source(const ShadingVariant& variant);

// For that source.
void bind_chain(const Program& program, const GpuTexture& chain, const Sampler& sampler, Wrap wrap);
void set_sampler_uniforms(const Program& program, const Sampler& sampler, int level_count);
void set_shading(const Program& program, const Shading& shading, bool premultiplied, bool tint_by_level);

}  // namespace mipwright
