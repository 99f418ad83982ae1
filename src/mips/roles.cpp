#include "mips/roles.h"

#include "base/text.h"
#include "image/statistics.h"
#include "normal_likeness.h"

#include <algorithm>

namespace mipwright {
namespace {

// Only a word that is nothing but a map's name shows that there is a set.
bool has_sibling_map(const MapName& name, const Neighbours& neighbours) {
    const std::string stem = lower_case(name.stem);
    const std::shared_ptr<const std::vector<std::string>> others = neighbours ? neighbours() : nullptr;
    return others && std::ranges::any_of(*others, [&](std::string_view other) {
               if (other.size() <= stem.size() || lower_case(other.substr(0, stem.size())) != stem) {
                   return false;
               }
               const MapName sibling = MapName::of(other);
               return sibling.stem.size() == stem.size() && sibling.word != nullptr &&
                      sibling.word->doubt != MapWord::Doubt::English &&
                      (sibling.word->role != Role::Colour || sibling.word->text.size() > 1);
           });
}

std::string ending_of(const MapName& name) {
    return "its name ends in \"" + std::string(name.word->text) + "\"";
}

RoleChoice role_by_data_word(const MapName& name, Size size, bool is_grey, const Neighbours& neighbours) {
    const std::string ending = ending_of(name);
    const bool has_size = !name.size.empty();
    if (name.word->doubt == MapWord::Doubt::English) {
        if (!is_grey || std::min(size.width, size.height) <= pixel_art_side) {
            return {Role::Colour, ending + (is_grey ? ", but it is as small as pixel art" : ", but it is not grey")};
        }
        if (has_size || has_sibling_map(name, neighbours)) {
            return {Role::Data, ending + (has_size ? " and a size, and it is grey"
                                                   : ", it is grey, and other maps of its set lie beside it")};
        }
        return {Role::Colour, ending + ", but no other map of its set lies beside it"};
    }
    if (name.word->doubt == MapWord::Doubt::NeedsSize && !has_size) {
        return {Role::Colour, ending + ", but no size follows"};
    }
    // With no stem, the word may be the name of the thing that is painted.
    if (name.stem.empty() && !is_grey && !name.word->is_packed()) {
        return {Role::Colour, ending + ", but it is not grey"};
    }
    return {Role::Data, ending};
}

RoleChoice guessed_role(const Texture& texture, const MapName& name, const Neighbours& neighbours) {
    const ImageView image = texture.top().view();
    const Role named = name.word != nullptr ? name.word->role : Role::Colour;
    RoleChoice choice{Role::Colour, "nothing in its name or its texels says otherwise"};
    if (named == Role::Data) {
        choice = role_by_data_word(name, texture.size(), are_grey(sample_texels(image)), neighbours);
    }
    if (choice.role == Role::Data) {
        return choice;
    }
    // A glance is enough to rule out nearly every painting.
    constexpr int glance = 10;
    const bool may_be_normals =
        named == Role::Normal || normal_likeness(sample_texels(image, glance), image.format) != NormalLikeness::None;
    const NormalLikeness likeness =
        may_be_normals ? normal_likeness(sample_texels(image), image.format) : NormalLikeness::None;
    if (named == Role::Normal) {
        const std::string ending = ending_of(name);
        if (likeness != NormalLikeness::None) {
            return {Role::Normal, ending + ", and it looks like a normal map"};
        }
        choice.reason = ending + ", but it does not look like a normal map";
    }
    if (likeness == NormalLikeness::Certain && (name.word == nullptr || !name.word->is_base_colour())) {
        return {Role::Normal, "it looks like a normal map"};
    }
    const PixelFormat format = texture.format();
    if (!holds_colour(format) && !has_alpha(format) && texture.colour_space == ColourSpace::Linear) {
        return {Role::Data, "its format holds no colour"};
    }
    return choice;
}

}  // namespace

Diagnostics RoleChoice::notes(const Path& file) const {
    if (!is_guess || role == Role::Colour) {
        return {};
    }
    return {note(file, (role == Role::Normal ? "taken as normals, since " : "taken as data, since ") + reason)};
}

RoleChoice role_by_settings(const MipSettings& settings, RoleChoice guess) {
    if (settings.normal) {
        return {Role::Normal, "it is set to be a normal map", false};
    }
    if (settings.colour_space == ColourSpace::Srgb) {
        return {Role::Colour, "it is set to be sRGB", false};
    }
    if (settings.role) {
        return {*settings.role, "its role is set", false};
    }
    if (settings.colour_space && guess.role != Role::Colour) {
        return {Role::Data, "it is set to be linear", false};
    }
    return guess;
}

RoleChoice role_of(const Texture& texture, const MipSettings& settings, std::string_view name,
                   const Neighbours& neighbours) {
    return role_by_settings(settings, guessed_role(texture, MapName::of(name), neighbours));
}

MipSettings with_role(MipSettings settings, Role role) {
    settings.role = role;
    if (role != Role::Colour) {
        settings.colour_space = ColourSpace::Linear;
        settings.alpha_is_data = true;
    }
    return settings;
}

}  // namespace mipwright
