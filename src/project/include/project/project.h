#pragma once

#include "base/error.h"
#include "base/geometry.h"
#include "base/shared.h"
#include "project/loose_texture.h"
#include "project/settings.h"
#include "project/shapes.h"

#include <optional>
#include <set>
#include <string>
#include <vector>

namespace mipwright {

// The number that a game saves in its worlds.
using BlockId = int;
// Engines often carry an ID as a float, which holds every whole number up to here.
inline constexpr BlockId max_block_id = (1 << 24) - 1;

// Known only inside the project.
enum class CellId : int {};

enum class SourceKind { Tiles, Sheet, TestPattern };
inline constexpr std::array<std::string_view, 3> source_kind_names{"tiles", "sheet", "test-pattern"};

// Where cells come from. In memory, paths are absolute.
struct Source {
    SourceKind kind = SourceKind::Tiles;
    Path path;                      // The folder or the sheet.
    std::optional<Size> cell_size;  // A sheet's grid, or the size that tiles are scaled to.
    int margin = 0;
    int spacing = 0;
    BlockId first_id = 1;
    bool keep_layout = false;  // The page is the sheet, texel for texel. Such a source is the only one.

    bool operator==(const Source&) const = default;
};

struct Cell {
    CellId id{};
    std::string name;
    int source = 0;                      // An index into the project's sources.
    Path file;                           // A tile's path below its folder.
    Rect rect;                           // The cell's part of a sheet; for a tile, its size when it was taken in.
    std::optional<Filtering> filtering;  // Empty: the project's.

    bool operator==(const Cell&) const = default;
};

struct Block {
    BlockId id = 0;
    std::string name;
    const Shape* shape = &cube_shape();
    std::vector<CellId> faces;  // In the order of the shape's faces.

    bool operator==(const Block&) const = default;
};

// The grid reaches this far from the origin along each axis.
inline constexpr int grid_limit = 16384;

// A block standing in the preview grid.
struct Instance {
    glm::ivec3 position{};
    BlockId block = 0;
    int orientation = 0;

    bool operator==(const Instance&) const = default;
};

// A small value: it refers to its images and holds no texels. Everything else is computed from it.
struct Project {
    Settings settings;
    std::vector<LooseTexture> textures;
    std::vector<Source> sources;
    Shared<std::vector<Cell>> cells;          // In order of ID.
    Shared<std::vector<Block>> blocks;        // In order of ID.
    std::set<BlockId> retired_ids;            // Once a block's, so never handed out again.
    Shared<std::vector<Instance>> instances;  // In the order of `comes_before`, one to a position.

    [[nodiscard]] const Cell* find_cell(CellId id) const;
    [[nodiscard]] const Block* find_block(BlockId id) const;
    [[nodiscard]] const Instance* find_instance(glm::ivec3 position) const;
    [[nodiscard]] const LooseTexture* find_texture(const Path& path) const;

    // Empty for a generated cell.
    [[nodiscard]] Path image_of(const Cell& cell) const;
    // Each file once, loose textures included.
    [[nodiscard]] std::vector<Path> image_files() const;
    [[nodiscard]] bool keeps_layout() const { return !sources.empty() && sources.front().keep_layout; }

    bool operator==(const Project&) const = default;
};

// By Y, then Z, then X.
[[nodiscard]] bool comes_before(glm::ivec3 first, glm::ivec3 second);

// The same, with everything below the folder `from` found below `to`.
[[nodiscard]] Path relocated(const Path& path, const Path& from, const Path& to);
[[nodiscard]] Project relocated(Project project, const Path& from, const Path& to);

}  // namespace mipwright
