#include "reading.h"

#include "codecs/codecs.h"
#include "image/float_rows.h"
#include "platform/unicode.h"

namespace mipwright {

RoleChoice role_of_file(const Path& file, const Texture& texture, const MipSettings& settings, SourceFiles& files) {
    return role_of(texture, settings, composed(file.stem().string()), [&] { return files.names_beside(file); });
}

Texture with_profile_settled(Texture texture, Role role, const MipSettings& settings, ColourSpace space) {
    if (role == Role::Colour && !settings.colour_space && !settings.ignore_profile) {
        return with_srgb_primaries(std::move(texture), space);
    }
    texture.profile.reset();
    if (settings.ignore_profile && holds_colour(texture.format()) && !is_float(texture.format())) {
        texture.colour_space = ColourSpace::Srgb;
    }
    return texture;
}

Texture as_painted(const Texture& texture, Role role, const MipSettings& settings) {
    Texture top = texture.with_levels({texture.top()});
    top.premultiplied = top.premultiplied && role == Role::Colour && !settings.alpha_is_data;
    return with_profile_settled(straight_top(top), role, settings, ColourSpace::Srgb);
}

}  // namespace mipwright
