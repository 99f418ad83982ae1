#include "project/cell.h"

#include "project/block_edits.h"

#include <fmt/format.h>
#include <xxhash.h>

namespace mipwright {

std::vector<Path> CellArt::files() const {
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
    parts += art.blend ? fmt::format(" {} {} {}", art.blend->x, art.blend->y, art.blend->percent) : "";
    parts += art.joined != 0 ? fmt::format(" {}", art.joined) : "";
    return mark_of(parts);
}

std::string new_uid(std::string_view name, std::string_view mark, std::set<std::string>& taken) {
    return unique_name(fmt::format("{}{}{}", name, uid_separator, mark), taken);
}

}  // namespace mipwright
