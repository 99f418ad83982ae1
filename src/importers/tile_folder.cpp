#include "base/files.h"
#include "base/parallel.h"
#include "base/text.h"
#include "codecs/codecs.h"
#include "importers/importers.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>

namespace mipwright {
namespace {

namespace fs = std::filesystem;

// What file managers and archivers leave behind.
bool is_litter(const Path& path) {
    const std::string name = path.filename().string();
    return name.starts_with('.') || name == "__MACOSX";
}

// An export that was written among the tiles is not a tile.
bool is_exported_page(const Path& path) {
    return path.stem() == "atlas" && fs::exists(path.parent_path() / "blocks.json");
}

// Paths below the folder, by cell name.
std::map<std::string, Path> find_tiles(const Path& folder, Warnings& warnings, Progress& progress) {
    const std::string remedy = "save tiles as " + readable_formats();
    std::map<std::string, Path> tiles;
    for (const Path& file : files_below(folder, progress)) {
        if (has_unsupported_image_extension(file)) {
            warnings.push_back(message(folder / file, "left out, since this format is not supported", remedy));
        } else if (has_image_extension(file)) {
            const auto [tile, is_new] = tiles.emplace(Path(file).replace_extension().generic_string(), file);
            if (!is_new) {
                throw InputError(folder / file,
                                 fmt::format("{} has the same name, so both would be the cell \"{}\"",
                                             tile->second.string(), tile->first),
                                 "rename or remove one");
            }
        }
    }
    if (tiles.empty()) {
        throw InputError(
            folder, warnings.empty() ? "the folder has no images" : "the folder has no images in a supported format",
            remedy);
    }
    return tiles;
}

struct BlockTiles {
    std::optional<CellId> plain;
    std::optional<CellId> top;
    std::optional<CellId> bottom;
    std::optional<CellId> side;
    std::optional<CellId> front;

    [[nodiscard]] CellId cell_for(FaceRole role) const {
        switch (role) {
        case FaceRole::Top:
            return first_of({top, plain, side, front, bottom});
        case FaceRole::Bottom:
            return bottom.value_or(cell_for(FaceRole::Top));
        case FaceRole::Front:
            return front.value_or(cell_for(FaceRole::Side));
        case FaceRole::Side:
            break;
        }
        return first_of({side, plain, top, front, bottom});
    }

    static CellId first_of(std::initializer_list<std::optional<CellId>> cells) {
        return **std::ranges::find_if(cells, [](std::optional<CellId> cell) { return cell.has_value(); });
    }
};

std::vector<Block> group_into_blocks(const std::vector<Cell>& cells) {
    using Slot = std::optional<CellId> BlockTiles::*;
    constexpr std::array<std::pair<std::string_view, Slot>, 5> suffixes{{{"_top", &BlockTiles::top},
                                                                         {"_bottom", &BlockTiles::bottom},
                                                                         {"_side", &BlockTiles::side},
                                                                         {"_front", &BlockTiles::front},
                                                                         {"", &BlockTiles::plain}}};
    std::map<std::string, BlockTiles> groups;
    for (const Cell& cell : cells) {
        for (const auto& [suffix, slot] : suffixes) {
            if (cell.name.ends_with(suffix) && cell.file.stem().string().size() > suffix.size()) {
                groups[cell.name.substr(0, cell.name.size() - suffix.size())].*slot = cell.id;
                break;
            }
        }
    }

    std::vector<Block> blocks;
    for (const auto& [name, tiles] : groups) {
        Block block{.id = static_cast<BlockId>(blocks.size()) + 1, .name = name};
        for (const ShapeFace& face : block.shape->faces) {
            block.faces.push_back(tiles.cell_for(face.role));
        }
        blocks.push_back(std::move(block));
    }
    return blocks;
}

}  // namespace

std::vector<Path> files_below(const Path& folder, Progress& progress) {
    if (!fs::is_directory(folder)) {
        throw InputError(folder,
                         fs::exists(folder) ? "this is a file, not a folder of tiles" : "the folder does not exist");
    }
    std::vector<Path> files;
    progress.begin("finding images", 0);
    try {
        for (auto entry = fs::recursive_directory_iterator(folder); entry != fs::end(entry); ++entry) {
            if (is_litter(entry->path())) {
                entry.disable_recursion_pending();
            } else if (!entry->is_directory() && !is_exported_page(entry->path())) {
                files.push_back(entry->path().lexically_relative(folder));
            }
            progress.advance();
        }
    } catch (const fs::filesystem_error& error) {
        throw InputError(folder, "the folder cannot be read: " + lower_case(error.code().message()));
    }
    std::ranges::sort(files);
    return files;
}

std::string scaling_warning(const Path& tile, Size own, Size cell) {
    return message(
        tile, fmt::format("the tile is {}, and is scaled to the cell size of {}", to_string(own), to_string(cell)));
}

Imported import_tiles(const Source& source, const ImageLoader& load, Progress& progress) {
    Imported imported;
    std::vector<Cell> cells;
    for (const auto& [name, file] : find_tiles(source.path, imported.warnings, progress)) {
        cells.push_back({.id = CellId{static_cast<int>(cells.size())}, .name = name, .file = file});
    }

    progress.begin("reading tiles", cells.size());
    parallel_for(cells.size(), [&](std::size_t index) {
        const Size size = load(source.path / cells[index].file)->size();
        cells[index].rect = {0, 0, size.width, size.height};
        progress.advance();
    });

    for (const Cell& cell : cells) {
        if (source.cell_size && cell.rect.size() != *source.cell_size) {
            imported.warnings.push_back(scaling_warning(source.path / cell.file, cell.rect.size(), *source.cell_size));
        }
    }

    imported.project.sources = {
        {.kind = SourceKind::Tiles, .path = resolved(source.path), .cell_size = source.cell_size}};
    imported.project.blocks = group_into_blocks(cells);
    imported.project.cells = std::move(cells);
    return imported;
}

}  // namespace mipwright
