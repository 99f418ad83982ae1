#include "project/project.h"

#include "base/json_text.h"
#include "base/text.h"
#include "platform/source_files.h"
#include "platform/unicode.h"

#include <algorithm>
#include <tuple>

namespace mipwright {
namespace {

template <typename Item, typename Key, typename Less = std::less<>>
const Item* find_sorted(const std::vector<Item>& items, Key Item::*field, const Key& key, Less less = {}) {
    const auto item = std::ranges::lower_bound(items, key, less, field);
    return item != items.end() && (*item).*field == key ? &*item : nullptr;
}

}  // namespace

static_assert(most_grid_instances <= longest_json_list);

void require_room_for_cells(std::size_t count) {
    if (count > most_cells) {
        throw InputError({}, "that is over the limit of " + counted(most_cells, "cell"), "use several projects");
    }
}

void forget_revived_blocks(Project& project) {
    std::erase_if(project.former_blocks, [&](const BlockLabel& former) {
        const Block* block = project.find_block(former.first);
        return block != nullptr && block->name == former.second;
    });
}

const Cell& cell_with(const Project& project, CellId id) {
    const Cell* cell = project.find_cell(id);
    if (cell == nullptr) {
        throw InputError("that cell is not in the project");
    }
    return *cell;
}

Cell& own_cell(Project& project, CellId id) {
    const std::ptrdiff_t index = &cell_with(project, id) - project.cells->data();
    return project.cells.own()[index];
}

void forget_places_if_resized(const Project& project, Cell& cell, Size old_size) {
    if (project.size_of(cell) != old_size) {
        cell.places.clear();
    }
}

bool comes_before(glm::ivec3 first, glm::ivec3 second) {
    return std::tie(first.y, first.z, first.x) < std::tie(second.y, second.z, second.x);
}

const Cell* Project::find_cell(CellId id) const {
    return find_sorted(*cells, &Cell::id, id);
}

const Block* Project::find_block(BlockId id) const {
    return find_sorted(*blocks, &Block::id, id);
}

const Instance* Project::find_instance(glm::ivec3 position) const {
    return find_sorted(*instances, &Instance::position, position, comes_before);
}

const LooseTexture* Project::find_texture(const Path& path) const {
    const auto texture = std::ranges::find(*textures, path, &LooseTexture::path);
    return texture == textures->end() ? nullptr : &*texture;
}

std::string Project::name_in_folders(const Path& file) const {
    for (const TextureFolder& folder : texture_folders) {
        if (std::string name = folder.name_of(file); !name.empty()) {
            return name;
        }
    }
    return {};
}

std::optional<LooseTexture> Project::texture_at(const Path& path) const {
    const LooseTexture* own = find_texture(path);
    const std::string name = name_in_folders(path);
    return own != nullptr || !name.empty()
               ? std::optional(ruled(own != nullptr ? *own : LooseTexture{path}, rules, name))
               : std::nullopt;
}

std::vector<LooseTexture> Project::lone_textures() const {
    std::vector<LooseTexture> lone;
    std::ranges::copy_if(*textures, std::back_inserter(lone),
                         [&](const LooseTexture& one) { return name_in_folders(one.path).empty(); });
    return lone;
}

Path Source::base_folder(std::size_t base) {
    return ".base" + std::to_string(base + 1);
}

Path Source::locate(const Path& file) const {
    if (file.is_absolute()) {
        return as_spelt_on_disk(file);
    }
    for (std::size_t base = 0; base < bases.size() && !file.empty(); ++base) {
        if (*file.begin() == base_folder(base)) {
            return as_spelt_on_disk(bases[base] / file.lexically_relative(base_folder(base)));
        }
    }
    if (kind == SourceKind::Model && is_embedded(file)) {
        return path / file;
    }
    if (kind == SourceKind::Tileset || kind == SourceKind::Model) {
        return as_spelt_on_disk((path.parent_path() / file).lexically_normal());
    }
    return is_one_image() ? path : as_spelt_on_disk(path / file);
}

Path Project::image_of(const Cell& cell) const {
    return sources.at(cell.source).locate(cell.art.file);
}

Size Project::size_of(const Cell& cell) const {
    const Source& source = sources.at(cell.source);
    if (source.kind == SourceKind::Sheet && source.cell_size && !cell.art.is_own) {
        return cell.art.cut.piece_of({0, 0, source.cell_size->width, source.cell_size->height}).size();
    }
    return source.cell_size.value_or(cell.art.cut.piece_of(cell.art.rect).size());
}

std::vector<Path> Project::image_files() const {
    std::set<Path> files;
    for (const Cell& cell : *cells) {
        for (const Path& file : cell.art.files()) {
            files.insert(sources[cell.source].locate(file));
        }
    }
    for (const LooseTexture& texture : *textures) {
        const std::vector<Path> own = texture.files();
        files.insert(own.begin(), own.end());
    }
    files.erase(Path());
    return {files.begin(), files.end()};
}

Path relocated(const Path& path, const Path& from, const Path& to) {
    const Path below = path.lexically_relative(from);
    return below.empty() || *below.begin() == ".." ? path : to / below;
}

Project with_paths(Project project, const std::function<Path(const Path&)>& change) {
    const auto update = [&](Path& path) { path = path.empty() ? path : change(path); };
    for (Source& source : project.sources) {
        update(source.path);
        std::ranges::for_each(source.bases, update);
    }
    const auto has_moved = [&](const Cell& cell) { return cell.art.is_own && change(cell.art.file) != cell.art.file; };
    if (std::ranges::any_of(*project.cells, has_moved)) {
        for (Cell& cell : project.cells.own()) {
            cell.art.file = cell.art.is_own ? change(cell.art.file) : cell.art.file;
        }
    }
    for (TextureFolder& folder : project.texture_folders) {
        update(folder.path);
    }
    for (LooseTexture& texture : project.textures.own()) {
        texture.for_each_path(update);
    }
    update(project.scene);
    return project;
}

Project relocated(Project project, const Path& from, const Path& to) {
    return with_paths(std::move(project), [&](const Path& path) { return relocated(path, from, to); });
}

}  // namespace mipwright
