#pragma once

namespace mipwright::shaders {

// clang-format off
inline constexpr const char* backdrop_frag =
#include "backdrop.frag.inc"
;
inline constexpr const char* camera_glsl =
#include "camera.glsl.inc"
;
inline constexpr const char* compose_frag =
#include "compose.frag.inc"
;
inline constexpr const char* distance_frag =
#include "distance.frag.inc"
;
inline constexpr const char* encode_frag =
#include "encode.frag.inc"
;
inline constexpr const char* grid_frag =
#include "grid.frag.inc"
;
inline constexpr const char* grid_vert =
#include "grid.vert.inc"
;
inline constexpr const char* panel_frag =
#include "panel.frag.inc"
;
inline constexpr const char* sampler_glsl =
#include "sampler.glsl.inc"
;
inline constexpr const char* screen_vert =
#include "screen.vert.inc"
;
inline constexpr const char* sky_frag =
#include "sky.frag.inc"
;
inline constexpr const char* srgb_glsl =
#include "srgb.glsl.inc"
;
inline constexpr const char* texels_frag =
#include "texels.frag.inc"
;
// clang-format on

}  // namespace mipwright::shaders
