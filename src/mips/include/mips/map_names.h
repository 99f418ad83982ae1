#pragma once

#include "mips/mip_settings.h"

#include <string>

namespace mipwright {

// Further pictures that share a cell's place.
enum class MapRole { Normal, Roughness, Metallic, Occlusion, Emissive, Height, Specular };
inline constexpr std::array<std::string_view, 7> map_role_names{"normal",   "roughness", "metallic", "occlusion",
                                                                "emissive", "height",    "specular"};

// A word by which artists end the name of a map.
struct MapWord {
    enum class Doubt {
        None,
        NeedsSize,
        English,  // Colour textures end in it too.
    };

    std::string_view text;
    Role role = Role::Colour;
    std::array<std::optional<MapRole>, 3> maps;  // One, or else one for each of R, G and B.
    Doubt doubt = Doubt::None;

    [[nodiscard]] bool is_packed() const { return maps[1].has_value(); }
    [[nodiscard]] bool is_base_colour() const { return role == Role::Colour && !maps[0]; }
    // Direct3D's way, where OpenGL's and ours is up.
    [[nodiscard]] bool has_green_down() const { return text.ends_with("dx"); }
    // Empty unless it is packed, and holds that map.
    [[nodiscard]] std::optional<int> channel_of(MapRole map) const;
};

// "rock/Wall_Normal_2k" has the stem "rock/Wall", the word "normal" and the size "2k".
struct MapName {
    std::string stem;
    const MapWord* word = nullptr;  // Null where the name ends in none, and the stem is the whole of it.
    std::string size;

    // `name` has no extension.
    [[nodiscard]] static MapName of(std::string_view name);
};

}  // namespace mipwright
