#include "pack_cells.h"

#include "project/block_edits.h"

#include <algorithm>

namespace mipwright {

PackCells::PackCells(const Source& source, const PackFiles& pack, const std::set<std::string>& wanted,
                     const SourceReader& reader, ImportResult& import_result, Progress& progress)
    : pack_(pack), import_result_(import_result) {
    // The pack's own textures have the first right to a name, and among them the game's. A base then renames none.
    TileFiles tiles;
    for (const bool of_the_game : {true, false}) {
        for (const auto& [resource, file] : pack.block_images) {
            if ((namespace_of(resource) == game_namespace) == of_the_game) {
                list_tile(source, name_for(resource), file, tiles, import_result.warnings);
            }
        }
    }
    for (const std::string& resource : wanted) {
        const std::string& name = name_for(resource);
        if (const std::optional<Path> file = pack.find_image(resource); file && !pack.block_images.contains(resource)) {
            list_tile(source, name, *file, tiles, import_result.warnings);
        }
    }
    // What a model draws is no map, whatever its name ends in.
    SourceReader of_models = reader;
    for (const std::string& resource : wanted) {
        if (const auto tile = tiles.find(names_[resource]); tile != tiles.end()) {
            of_models.known.drawn.insert(tile->second);
        }
    }
    cells_ = add_tiles(source, std::move(tiles), pack.notes, of_models, import_result, progress);
    by_tile_names_ = blocks_by_tile_names(cells_);
}

const std::string& PackCells::name_for(const std::string& resource) {
    const auto [known, is_new] = names_.try_emplace(resource);
    const std::string brief = short_name(resource).empty() ? "unnamed" : short_name(resource);
    for (const std::string& name : {brief, namespace_of(resource) + ':' + brief, resource + "_"}) {
        if (known->second.empty() && owners_.emplace(name, resource).second) {
            known->second = name;
        }
    }
    return known->second;
}

CellId PackCells::of_texture(const std::string& resource) {
    const auto [known, is_new] = cells_.try_emplace(name_for(resource));
    if (is_new) {
        const Size size = usual_size(import_result_.cells);
        known->second = import_result_.add(
            {.name = known->first,
             .art = {.file = pack_.place_for_image(resource), .rect = {0, 0, size.width, size.height}, .gone = true}});
    }
    return *used_.insert(known->second).first;
}

std::optional<Face> PackCells::layered(const std::vector<Face>& layers) {
    Face face = layers.front();
    if (layers.size() == 1) {
        return face;
    }
    Cell whole = import_result_[face.cell];
    for (const Face& layer : std::span(layers).subspan(1)) {
        const Cell& over = import_result_[layer.cell];
        if (!over.fingerprint || !whole.fingerprint || !over.frames.empty() || !whole.frames.empty() ||
            layer.shaded != face.shaded || (face.tint != no_tint && layer.tint != face.tint)) {
            return std::nullopt;
        }
        whole.name += "+" + over.name;
        whole.art.overlays.push_back({over.art.file, face.tint == no_tint ? layer.tint : no_tint});
    }
    const auto [known, is_new] = cells_.try_emplace(whole.name);
    known->second = is_new ? import_result_.add(whole) : known->second;
    face.cell = *used_.insert(known->second).first;
    return face;
}

std::optional<Variant> PackCells::cube_named(const std::string& name) {
    const auto cell = cells_.find(name);
    if (!by_tile_names_.contains(name) && (cell == cells_.end() || import_result_[cell->second].art.gone)) {
        return std::nullopt;
    }
    const Appearance cube = by_tile_names_.contains(name) ? by_tile_names_[name] : Appearance::of(cell->second);
    std::ranges::copy(cube.cells(), std::inserter(used_, used_.end()));
    return cube.look();
}

NamedCells PackCells::unused(const std::set<std::string>& left_alone) const {
    NamedCells cells = cells_;
    std::erase_if(cells, [&](const auto& cell) {
        return used_.contains(cell.second) || left_alone.contains(namespace_of(owners_.at(cell.first)));
    });
    return cells;
}

}  // namespace mipwright
