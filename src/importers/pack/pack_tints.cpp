#include "pack_tints.h"

#include "image/float_rows.h"

#include <algorithm>

namespace mipwright {
namespace {

bool mentions(const std::string& name, std::initializer_list<const char*> words) {
    return std::ranges::any_of(words, [&](const char* word) { return name.find(word) != std::string::npos; });
}

// A colour map runs over temperature and rain. This is the place of the plains.
Tint plains_colour(const Texture& map) {
    const std::array<float, 4> texel =
        stored_texel(map.top().view(), map.size().width * 51 / 256, map.size().height * 173 / 256);
    return {glm::round(glm::clamp(glm::vec3(texel[0], texel[1], texel[2]), 0.0F, 1.0F) * 255.0F)};
}

bool is_greyish(const ImageView& image) {
    const Image codes = converted(image, PixelFormat::Rgba8);
    double spread = 0;
    double value = 0;
    for (int y = 0; y < image.size.height; ++y) {
        for (int x = 0; x < image.size.width; ++x) {
            const auto [red, green, blue, alpha] = codes.view().texel(x, y);
            spread += alpha * (std::max({red, green, blue}) - std::min({red, green, blue}));
            value += alpha * std::max({red, green, blue});
        }
    }
    // Packs give their greys a cast of up to a fifth, and pale blossom starts at a third.
    return spread < value / 4;
}

}  // namespace

PackTints::PackTints(const Source& source, const PackFiles& pack, const SourceReader& reader, Diagnostics& warnings)
    : source_(source), reader_(reader) {
    for (const auto& [name, tint] :
         {std::pair("minecraft:colormap/grass", &grass_), {"minecraft:colormap/foliage", &foliage_}}) {
        try {
            const std::optional<Path> map = pack.find_image(name);
            *tint = map ? plains_colour(*reader.load(source.locate(*map))) : *tint;
        } catch (const ArchiveError&) {
            throw;
        } catch (const InputError& error) {
            warnings.push_back(error.diagnostic.as_warning());
        }
    }
}

Tint PackTints::of_block(const std::string& name) const {
    constexpr Tint water{0x3F, 0x76, 0xE4};
    if (mentions(name, {"water"}) && !mentions(name, {"lily"})) {
        return water;
    }
    if (constexpr Tint redstone{0xC8, 0x14, 0x00}; mentions(name, {"redstone"})) {
        return redstone;
    }
    return mentions(name, {"leaves", "vine"}) ? foliage_ : grass_;
}

Tint PackTints::of_face(const std::string& block, const Cell& cell) {
    const auto [known, is_new] = is_grey_.try_emplace(cell.art.file);
    if (is_new && cell.fingerprint) {
        known->second = is_greyish(reader_.load(source_.locate(cell.art.file))->top().view());
    }
    return known->second ? of_block(block) : no_tint;
}

Tint PackTints::guess(const std::string& block, const Cell& cell) {
    const bool may_be = !mentions(cell.name, {"snow", "path"}) &&
                        mentions(block, {"water", "leaves", "vine", "grass", "fern", "lily_pad"});
    return may_be ? of_face(block, cell) : no_tint;
}

}  // namespace mipwright
