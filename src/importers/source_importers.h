#pragma once

#include "importers/importers.h"

#include <map>

namespace mipwright {

[[nodiscard]] ImportResult import_folder(const Source& source, const SourceReader& reader, Progress& progress);
[[nodiscard]] ImportResult import_sheet(const Source& source, const SourceReader& reader);
[[nodiscard]] ImportResult import_test_pattern();
[[nodiscard]] ImportResult import_tileset(const Source& source, const SourceReader& reader, Progress& progress);
[[nodiscard]] ImportResult import_pack(const Source& source, const SourceReader& reader, Progress& progress);
// A model in Minecraft's format, by itself.
[[nodiscard]] ImportResult import_pack_model(const Source& source, const SourceReader& reader, Progress& progress);
// From Blockbench, or a mesh.
[[nodiscard]] ImportResult import_model(const Source& source, const SourceReader& reader, Progress& progress);

// Each by the name of its cell.
using TileFiles = std::map<std::string, Path>;
using NamedCells = std::map<std::string, CellId>;

// Takes `file` if it is an image. Throws InputError if another has that name.
void list_tile(const Source& source, const std::string& name, const Path& file, TileFiles& tiles,
               Diagnostics& warnings);

// Makes a cell of each tile that is not another's map, and one more for each further frame of a strip.
// `listing` is sorted, and has at least the source's .mcmeta files.
NamedCells add_tiles(const Source& source, TileFiles tiles, const std::vector<Path>& listing,
                     const SourceReader& reader, ImportResult& import_result, Progress& progress);

// That of most cells that have been read.
[[nodiscard]] Size usual_size(const std::vector<Cell>& cells);

// Gives each cell its fingerprint, and a whole tile its size. One that is gone or unreadable gets the usual size.
void read_tiles(const Source& source, const SourceReader& reader, ImportResult& import_result, Progress& progress);

// `x_top`, `x_bottom`, `x_side` and `x_front` are faces of the block `x`. By name.
[[nodiscard]] std::map<std::string, Appearance> blocks_by_tile_names(const NamedCells& cells);

}  // namespace mipwright
