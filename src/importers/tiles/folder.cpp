#include "base/text.h"
#include "source_importers.h"

#include <fmt/format.h>

#include <algorithm>

namespace mipwright {
namespace {

// An export that was written among the tiles holds no tiles.
bool is_exported_page(const Path& file, const std::set<Path>& export_folders) {
    if (!export_folders.contains(file.parent_path())) {
        return false;
    }
    std::string rest = file.stem().string();
    for (const std::string_view role : map_role_names) {
        rest.resize(rest.size() - (rest.ends_with(fmt::format("_{}", role)) ? role.size() + 1 : 0));
    }
    return rest == "atlas" || rest == "lookup" || rest == "tileset" || rest == "icons" ||
           (rest.starts_with("atlas_") && parse_integer(rest.substr(rest.find('_') + 1)));
}

std::vector<Path> without_exports(std::vector<Path> files) {
    std::set<Path> export_folders;
    for (const Path& file : files) {
        if (file.filename() == "blocks.json") {
            export_folders.insert(file.parent_path());
        }
    }
    std::erase_if(files, [&](const Path& file) { return is_exported_page(file, export_folders); });
    return files;
}

}  // namespace

std::vector<Path> files_below(const Path& folder, Progress& progress) {
    if (is_plain_file(folder) && !has_zip_extension(folder)) {
        throw InputError(folder, "this is a file, not a folder of tiles");
    }
    return without_exports(SourceFiles().below(folder, progress));
}

ImportResult import_folder(const Source& source, const SourceReader& reader, Progress& progress) {
    // Loose tiles may lie in a folder that has a whole drive below it.
    std::vector<Path> listing = source.only.empty() ? files_below(source.path, progress) : std::vector<Path>();
    for (const Path& tile : source.only) {
        for (const Path& file : {tile, Path(tile.string() + ".mcmeta")}) {
            if (stamp_of(source.locate(file)).exists) {
                listing.push_back(file);
            }
        }
    }
    std::ranges::sort(listing, {}, &Path::native);
    ImportResult import_result;
    TileFiles tiles;
    for (const Path& file : listing) {
        if (source.only.empty() || source.only.contains(file)) {
            list_tile(source, Path(file).replace_extension().generic_string(), file, tiles, import_result.warnings);
        }
    }
    const NamedCells cells = add_tiles(source, std::move(tiles), listing, reader, import_result, progress);
    for (auto& [name, appearance] : blocks_by_tile_names(cells)) {
        import_result.blocks.push_back({name, name, std::move(appearance)});
    }
    return import_result;
}

}  // namespace mipwright
