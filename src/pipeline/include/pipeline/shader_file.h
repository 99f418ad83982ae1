#pragma once

#include "pipeline/mip_files.h"

namespace mipwright {

inline constexpr std::array<std::string_view, 3> shader_extensions{".glsl", ".hlsl", ".gdshaderinc"};

// Writes `mw_sample` in the language that the file's extension names, for a texture with those settings.
[[nodiscard]] OutputFiles write_shader(const Path& file, const MipSettings& mips, const SamplerSettings& settings);

}  // namespace mipwright
