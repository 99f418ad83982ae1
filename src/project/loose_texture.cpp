#include "project/loose_texture.h"

namespace mipwright {

ChannelSource ChannelSource::parse(std::string_view text) {
    if (text.empty()) {
        throw InputError({}, "the source is empty", "give FILE, FILE:g, one of r, g, b and a, or 0 or 1");
    }
    if (text.size() == 1 && choices.find(text) != std::string_view::npos) {
        return {{}, text.front()};
    }
    if (text.size() > 2 && text[text.size() - 2] == ':' &&
        choices.substr(0, 4).find(text.back()) != std::string_view::npos) {
        return {text.substr(0, text.size() - 2), text.back()};
    }
    return {text};
}

std::vector<Path> LooseTexture::files() const {
    std::vector<Path> all{path, roughness_from};
    for (const std::optional<ChannelSource>& source : packed) {
        all.push_back(source ? source->file : Path());
    }
    std::erase(all, Path());
    return all;
}

}  // namespace mipwright
