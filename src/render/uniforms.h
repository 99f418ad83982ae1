#pragma once

#include "atlas/sampler.h"
#include "base/camera.h"
#include "render/gpu_texture.h"

namespace mipwright {

// For camera.glsl.
void set_camera(const Program& program, const Camera& camera, Size viewport);

// For sampler.glsl. `driver_taps` is for a program that defines DRIVER_TAPS.
void bind_chain(const Program& program, const GpuTexture& chain, const Sampler& sampler, Wrap wrap,
                bool driver_taps = false);
void set_alpha_mode(const Program& program, AlphaMode mode);

}  // namespace mipwright
