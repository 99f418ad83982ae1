#pragma once

#include "mips/map_names.h"

#include <functional>

namespace mipwright {

struct RoleChoice {
    Role role = Role::Colour;
    std::string reason;  // Such as "its name ends in "ao"".
    bool is_guess = true;

    // For the user, where something other than colour was guessed.
    [[nodiscard]] Diagnostics notes(const Path& file) const;
    bool operator==(const RoleChoice&) const = default;
};

// The names of the images in a texture's folder, without extensions. It is called only where they matter.
using Neighbours = std::function<std::shared_ptr<const std::vector<std::string>>()>;

// The settings overrule a guess.
[[nodiscard]] RoleChoice role_by_settings(const MipSettings& settings, RoleChoice guess);

// What the settings say, or else what the name and the texels do. `name` has no folder and no extension.
[[nodiscard]] RoleChoice role_of(const Texture& texture, const MipSettings& settings, std::string_view name = {},
                                 const Neighbours& neighbours = {});

// Normals and data are linear, and their alpha is no opacity.
[[nodiscard]] MipSettings with_role(MipSettings settings, Role role);

}  // namespace mipwright
