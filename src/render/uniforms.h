#pragma once

#include "base/camera.h"
#include "render/gpu_texture.h"
#include "sampling/sampler.h"
#include "sampling/shading.h"

namespace mipwright {

// For camera.glsl.
void set_camera(const Program& program, const Camera& camera, Size viewport);

void bind_with_sampler(const GpuTexture& chain, int unit, const Sampler& sampler, Wrap wrap, bool driver_taps = false);

struct ShadingOptions {
    bool array = false;
    bool has_options = true;  // Without them: one tap of straight, sRGB colour.
    bool driver_taps = false;
};
// shading.glsl, with the exported sampler in it.
[[nodiscard]] std::string shading_source(const ShadingOptions& options);

// For that source.
void bind_chain(const Program& program, const GpuTexture& chain, const Sampler& sampler, Wrap wrap,
                bool driver_taps = false);
void set_shading(const Program& program, const Shading& shading, bool tint_by_level);

}  // namespace mipwright
