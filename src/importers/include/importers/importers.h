#pragma once

#include "base/progress.h"
#include "image/image.h"
#include "platform/source_files.h"
#include "project/project.h"

#include <functional>
#include <memory>

namespace mipwright {

// What a project has made of a source's files so far. Reading the source again does not change that.
struct KnownFiles {
    std::set<Path> whole;
    std::set<Path> cut;  // Into frames.
    std::set<Path> maps;
    std::set<Path> drawn;  // Models show them whole, so they are neither maps nor strips that nothing marks so.
    // Whole tiles that are taken to be as they were, and are not read.
    std::map<Path, std::pair<Rect, Fingerprint>> trusted;

    [[nodiscard]] static KnownFiles of(const Project& project, int source, bool trusts_tiles = false);
};

struct SourceReader {
    SourceFiles& files;
    std::function<std::shared_ptr<const Texture>(const Path&)> load;  // May be called from several threads at once.
    KnownFiles known;
};

struct ImportedBlock {
    std::string key;  // What the source knows it by.
    std::string name;
    Appearance appearance;
    std::optional<BlockId> id;  // Where the source has a numbering of its own.
    bool described = false;     // The source spells it out; otherwise it only follows from the names of tiles.
};

// What a source holds now. A cell's ID is its index.
struct ImportResult {
    std::vector<Cell> cells;
    std::set<CellId> unreadable;
    std::vector<ImportedBlock> blocks;
    Diagnostics warnings;
    double inset = 0;

    CellId add(Cell cell) {
        require_room_for_cells(cells.size() + 1);
        // A path such as "block/" leaves no name, and a project must have one for each cell.
        cell.name = cell.name.empty() ? "unnamed" : cell.name;
        cell.id = CellId{static_cast<int>(cells.size())};
        return cells.emplace_back(std::move(cell)).id;
    }
    [[nodiscard]] const Cell& operator[](CellId id) const { return cells.at(static_cast<std::size_t>(id)); }
};

// Throws InputError for a source that cannot be read as a whole. One unreadable tile is only a warning.
[[nodiscard]] ImportResult import_source(const Source& source, const SourceReader& reader, Progress& progress);

// The kind of source that a path is, by its name or by what lies in it. Empty for an image or anything else.
[[nodiscard]] std::optional<SourceKind> source_kind_of(const Path& path);

// Of the files that can be a source, images too.
[[nodiscard]] std::vector<std::string> source_extensions();

// The cells of a sheet, row by row. Throws InputError if there is room for none.
struct SheetGrid {
    int columns = 0;
    int rows = 0;
    Size cell;
    int margin = 0;
    int spacing = 0;
    Diagnostics warnings;

    [[nodiscard]] static SheetGrid of(const Source& source, Size sheet);
    // Those of common sizes that leave no texel over.
    [[nodiscard]] static std::vector<SheetGrid> fitting(Size sheet);
    [[nodiscard]] Rect rect(int column, int row) const;
};

inline constexpr std::array<std::string_view, 5> model_extensions{".bbmodel", ".json", ".gltf", ".glb", ".obj"};
[[nodiscard]] bool has_model_extension(const Path& file);
// By their names: see `is_embedded`.
[[nodiscard]] std::map<std::string, Bytes> images_embedded_in(const Path& model, SourceFiles& files);

inline constexpr std::string_view base_remedy =
    "give the game's JAR, or the pack that has them, as a base: with --base, or in the Sources tab";
// For each source, one that lists the textures which its models name and no file has.
[[nodiscard]] Diagnostics borrowed_texture_warnings(const Project& project);

[[nodiscard]] Image draw_test_pattern();

// The texels of that colour become clear.
[[nodiscard]] Image keyed_out(const ImageView& image, Tint colour);

// For a tile that is not of its source's cell size.
[[nodiscard]] Diagnostic scaling_warning(const Path& tile, Size own, Size cell);

// Relative to the folder and sorted, without litter and exported pages.
[[nodiscard]] std::vector<Path> files_below(const Path& folder, Progress& progress);

}  // namespace mipwright
