#pragma once

#include "render/texel_renderer.h"

#include <memory>

// Ways to look at a texture that is larger than the driver takes.
namespace mipwright {

[[nodiscard]] int largest_texture_side();
[[nodiscard]] bool is_oversize(Size size);

// Without the levels that are too large. A chain too short for that gets a last level of every Nth texel.
[[nodiscard]] Texture fitting_levels(const Texture& chain);

// As `TexelRenderer::draw`, but only the texels that each view shows go to the GPU.
void draw_excerpts(const TexelRenderer& renderer, std::span<const Texture> chains, std::span<const TexelView> views,
                   Size size, RenderTarget& picture);

}  // namespace mipwright
