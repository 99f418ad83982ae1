#include "project/cell.h"

#include "project/block_edits.h"

#include <fmt/format.h>
#include <xxhash.h>

#include <algorithm>

namespace mipwright {

std::vector<Path> CellArt::files() const {
    std::vector<Path> all{file};
    for (const Overlay& overlay : overlays) {
        if (overlay.cell.empty()) {
            all.push_back(overlay.file);
        }
    }
    for (const auto& map : maps) {
        all.push_back(map.second);
    }
    return all;
}

bool CellArt::is_layered() const {
    return tint != no_tint || !std::ranges::all_of(overlays, &std::string::empty, &Overlay::cell);
}

Rect Cut::piece_of(Rect whole) const {
    const Size size{std::max(whole.width / columns, 1), std::max(whole.height / rows, 1)};
    return {whole.x + std::min(index % columns * size.width, whole.width - size.width),
            whole.y + std::min(index / columns * size.height, whole.height - size.height), size.width, size.height};
}

std::string mark_of(std::string_view text) {
    return fmt::format("{:08x}", XXH32(text.data(), text.size(), 0));
}

void Cell::swap_with_original() {
    if (original) {
        std::swap(art, original->art);
        std::swap(fingerprint, original->fingerprint);
    }
}

std::string Cell::picture_mark() const {
    std::string parts = fmt::format("{} {} {}", fingerprint.hash, art.rect.x, art.rect.y);
    for (const Overlay& overlay : art.overlays) {
        parts += overlay.cell.empty() ? overlay.file.generic_string() : overlay.cell + tint_text(overlay.tint);
    }
    parts += art.tint != no_tint ? tint_text(art.tint) : "";
    parts += art.cut.index > 0 ? fmt::format(" {} {} {}", art.cut.columns, art.cut.rows, art.cut.index) : "";
    parts += art.blend ? fmt::format(" {} {} {}", art.blend->x, art.blend->y, art.blend->percent) : "";
    parts += art.joined != 0 ? fmt::format(" {}", art.joined) : "";
    return mark_of(parts);
}

bool differ_only_in_places(const std::vector<Cell>& before, const std::vector<Cell>& after) {
    bool has_moved = false;
    return std::ranges::equal(before, after,
                              [&](const Cell& old, const Cell& now) {
                                  if (old.places == now.places) {
                                      return old == now;
                                  }
                                  Cell moved = old;
                                  moved.places = now.places;
                                  has_moved = true;
                                  return moved == now;
                              }) &&
           has_moved;
}

std::string new_uid(std::string_view name, std::string_view mark, std::set<std::string>& taken) {
    return unique_name(fmt::format("{}{}{}", name, uid_separator, mark), taken);
}

}  // namespace mipwright
