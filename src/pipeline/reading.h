#pragma once

#include "mips/roles.h"
#include "platform/source_files.h"

// How a file's texels are taken, in an atlas and alone.
namespace mipwright {

[[nodiscard]] RoleChoice role_of_file(const Path& file, const Texture& texture, const MipSettings& settings,
                                      SourceFiles& files);

// With its profile applied if it holds colour, and dropped otherwise. `space` is for the result's codes.
[[nodiscard]] Texture with_profile_settled(Texture texture, Role role, const MipSettings& settings, ColourSpace space);

// Level 0 as the painter showed it, with straight alpha. Normals and data stay as they are stored.
[[nodiscard]] Texture as_painted(const Texture& texture, Role role, const MipSettings& settings = {});

}  // namespace mipwright
