#include "mips/map_names.h"

#include "base/text.h"

#include <algorithm>
#include <bit>

namespace mipwright {
namespace {

constexpr std::string_view word_separators = "_-. ";

// Where one word ends in another, the longer comes first.
std::span<const MapWord> map_words() {
    using enum MapRole;
    using enum MapWord::Doubt;
    static const std::vector<MapWord> words{
        {"normal_dx", Role::Normal, {Normal}},
        {"normal_gl", Role::Normal, {Normal}},
        {"nor_dx", Role::Normal, {Normal}},
        {"nor_gl", Role::Normal, {Normal}},
        {"normal", Role::Normal, {Normal}},
        {"normals", Role::Normal, {Normal}},
        {"normaldx", Role::Normal, {Normal}},
        {"normalgl", Role::Normal, {Normal}},
        {"norm", Role::Normal, {Normal}},
        {"nrm", Role::Normal, {Normal}},
        {"nm", Role::Normal, {Normal}},
        {"n", Role::Normal, {Normal}},

        {"metallic_roughness", Role::Data, {std::nullopt, Roughness, Metallic}},
        {"metallicroughness", Role::Data, {std::nullopt, Roughness, Metallic}},
        {"occlusionroughnessmetallic", Role::Data, {Occlusion, Roughness, Metallic}},
        {"orm", Role::Data, {Occlusion, Roughness, Metallic}},
        {"arm", Role::Data, {Occlusion, Roughness, Metallic}, NeedsSize},
        {"rma", Role::Data, {Roughness, Metallic, Occlusion}},
        {"mra", Role::Data, {Metallic, Roughness, Occlusion}},
        {"roughness", Role::Data, {Roughness}},
        {"metallic", Role::Data, {Metallic}},
        {"metalness", Role::Data, {Metallic}},
        {"ambientocclusion", Role::Data, {Occlusion}},
        {"occlusion", Role::Data, {Occlusion}},
        {"ao", Role::Data, {Occlusion}},
        {"displacement", Role::Data, {Height}},
        {"rough", Role::Data, {Roughness}, English},
        {"metal", Role::Data, {Metallic}, English},
        {"height", Role::Data, {Height}, English},
        {"disp", Role::Data, {Height}, English},
        {"gloss", Role::Data, {}, English},
        {"mask", Role::Data, {}, English},

        // These are maps only in an atlas, beside their tile.
        {"emissive", Role::Colour, {Emissive}},
        {"emission", Role::Colour, {Emissive}},
        {"e", Role::Colour, {Emissive}},
        {"specular", Role::Colour, {Specular}},
        {"s", Role::Colour, {Specular}},
        {"h", Role::Colour, {Height}},

        {"albedo"},
        {"base_color"},
        {"basecolor"},
        {"color"},
        {"colour"},
        {"col"},
        {"diffuse"},
        {"diff"}};
    return words;
}

// "2k", "1024" or "512x512". A small number counts variants.
bool is_size(std::string_view word) {
    if (word.ends_with('k')) {
        return parse_integer(word.substr(0, word.size() - 1)).value_or(0) > 0;
    }
    const auto is_side = [](std::string_view text) {
        const int side = parse_integer(text).value_or(0);
        return side >= 128 && std::has_single_bit(static_cast<unsigned>(side));
    };
    return is_side(word.substr(0, word.find('x'))) && is_side(word.substr(word.find('x') + 1));
}

}  // namespace

std::optional<int> MapWord::channel_of(MapRole map) const {
    const auto* found = std::ranges::find(maps, map);
    return is_packed() && found != maps.end() ? std::optional(static_cast<int>(found - maps.begin())) : std::nullopt;
}

MapName MapName::of(std::string_view name) {
    const std::size_t start = name.rfind('/') + 1;
    std::string words = "_" + lower_case(name.substr(start));
    std::ranges::replace_if(
        words, [](char letter) { return word_separators.find(letter) != std::string_view::npos; }, '_');
    MapName parts;
    if (const std::size_t last = words.rfind('_'); last > 0 && is_size(words.substr(last + 1))) {
        parts.size = words.substr(last + 1);
        words.resize(last);
    }
    const auto word = std::ranges::find_if(map_words(), [&](const MapWord& one) {
        return words.size() > one.text.size() && words.ends_with(one.text) &&
               words[words.size() - one.text.size() - 1] == '_';
    });
    if (word != map_words().end()) {
        parts.word = &*word;
        words.resize(words.size() - word->text.size() - 1);
    }
    parts.stem = name.substr(0, start + std::max<std::size_t>(words.size(), 1) - 1);
    return parts;
}

}  // namespace mipwright
