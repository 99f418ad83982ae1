#include "document/mentions.h"

#include <algorithm>
#include <functional>

namespace mipwright {
namespace {

// The first face that shows such a cell.
std::optional<Mention> face_with(const Project& project, const std::function<bool(const Cell&)>& fits) {
    const auto cell = std::ranges::find_if(*project.cells, fits);
    if (cell == project.cells->end()) {
        return std::nullopt;
    }
    for (const Block& block : *project.blocks) {
        for (const Variant& variant : block.appearance->variants) {
            if (const auto face = std::ranges::find(variant.faces, cell->id, &Face::cell);
                face != variant.faces.end()) {
                return Mention{.kind = Mention::Kind::Block,
                               .block = block.id,
                               .face = static_cast<int>(face - variant.faces.begin())};
            }
        }
    }
    return Mention{Mention::Kind::Sources};
}

std::optional<Mention> thing_named(std::string_view name, const Project& project) {
    if (const auto block = std::ranges::find(*project.blocks, name, &Block::name); block != project.blocks->end()) {
        return Mention{.kind = Mention::Kind::Block, .block = block->id};
    }
    return face_with(project, [&](const Cell& cell) { return cell.name == name; });
}

// A message may give a path as it was typed, so only the ends of the two need agree.
bool ends_alike(std::string_view one, std::string_view other) {
    if (one.size() < other.size()) {
        std::swap(one, other);
    }
    return !other.empty() && one.ends_with(other) && (one == other || one[one.size() - other.size() - 1] == '/');
}

std::vector<std::string_view> names_in(std::string_view message) {
    std::vector<std::string_view> names;
    for (std::size_t open = message.find('"'); open != std::string_view::npos;) {
        const std::size_t close = message.find('"', open + 1);
        names.push_back(message.substr(open + 1, close - open - 1));
        open = close == std::string_view::npos ? close : message.find('"', close + 1);
    }
    if (const std::size_t list = message.rfind(": "); list != std::string_view::npos) {
        names.push_back(message.substr(list + 2, message.find(", ", list) - list - 2));
    }
    return names;
}

}  // namespace

std::optional<Mention> mention_in(std::string_view message, const Project& project) {
    const std::string_view file = message.substr(0, message.find(": "));
    const auto is_the_file = [&](const Path& path) { return ends_alike(file, path.native()); };
    for (const LooseTexture& texture : project.textures) {
        if (std::ranges::any_of(texture.files(), is_the_file)) {
            return Mention{.texture = texture.path};
        }
    }
    for (const std::string_view name : names_in(message)) {
        if (std::optional<Mention> named = thing_named(name, project)) {
            return named;
        }
    }
    const auto is_made_of_it = [&](const Cell& cell) {
        return is_the_file(cell.art.file) || (cell.art.overlays.size() + cell.art.maps.size() > 0 &&
                                              std::ranges::any_of(cell.art.files(), is_the_file));
    };
    if (std::optional<Mention> face = face_with(project, is_made_of_it)) {
        return face;
    }
    if (std::ranges::any_of(project.sources, [&](const Source& source) {
            return is_the_file(source.path) || file.starts_with(source.path.native() + "/");
        })) {
        return Mention{Mention::Kind::Sources};
    }
    const bool is_of_layout = message.starts_with("max_lod") || message.find("gutter") != std::string_view::npos;
    return is_of_layout && !project.cells->empty() ? std::optional(Mention{Mention::Kind::Layout}) : std::nullopt;
}

}  // namespace mipwright
