#include "project/cell.h"

#include "image/srgb.h"
#include "project/block_edits.h"

#include <fmt/format.h>
#include <xxhash.h>

#include <charconv>

namespace mipwright {

std::string tint_text(Tint tint) {
    return fmt::format("#{:02x}{:02x}{:02x}", tint.r, tint.g, tint.b);
}

std::optional<Tint> parse_tint(std::string_view text) {
    text.remove_prefix(text.starts_with('#') ? 1 : 0);
    unsigned value = 0;
    const char* end = text.data() + text.size();
    if (text.size() != 6 || std::from_chars(text.data(), end, value, 16).ptr != end) {
        return std::nullopt;
    }
    return Tint(value >> 16U, value >> 8U & 255U, value & 255U);
}

glm::vec3 light_of(Tint tint) {
    return {srgb_to_linear(tint.r / 255.0), srgb_to_linear(tint.g / 255.0), srgb_to_linear(tint.b / 255.0)};
}

std::vector<Path> Artwork::files() const {
    std::vector<Path> all{file};
    for (const Overlay& overlay : overlays) {
        all.push_back(overlay.file);
    }
    for (const auto& map : maps) {
        all.push_back(map.second);
    }
    return all;
}

std::string mark_of(std::string_view text) {
    return fmt::format("{:08x}", XXH32(text.data(), text.size(), 0));
}

std::string Cell::picture_mark() const {
    std::string parts = fmt::format("{} {} {}", fingerprint.hash, art.rect.x, art.rect.y);
    for (const Overlay& overlay : art.overlays) {
        parts += overlay.file.generic_string();
    }
    return mark_of(parts);
}

std::string new_uid(std::string_view name, std::string_view mark, std::set<std::string>& taken) {
    return unique_name(fmt::format("{}{}{}", name, uid_separator, mark), taken);
}

}  // namespace mipwright
