#pragma once

#include "base/error.h"
#include "base/geometry.h"
#include "base/shared.h"
#include "blocks/shapes.h"
#include "project/settings.h"
#include "project/texture_rules.h"

#include "project/block.h"
#include <functional>
#include <optional>
#include <set>
#include <string>
#include <vector>

namespace mipwright {

// The most cells in a project.
inline constexpr int most_cells = 1 << 18;
inline constexpr std::size_t most_states = std::size_t{1} << 18U;
// As many as a project file may list.
inline constexpr std::size_t most_grid_instances = std::size_t{1} << 20U;
// Throws InputError past `most_cells`.
void require_room_for_cells(std::size_t count);

enum class SourceKind { Tiles, Sheet, TestPattern, Tileset, Pack, Model };
inline constexpr std::array<std::string_view, 6> source_kind_names{"tiles",   "sheet", "test-pattern",
                                                                   "tileset", "pack",  "model"};

// Where cells come from. In memory, paths are absolute.
struct Source {
    SourceKind kind = SourceKind::Tiles;
    Path path;                      // A folder, a sheet, a .tsx, a ZIP or a model.
    std::optional<Size> cell_size;  // A sheet's grid, or the size that tiles are scaled to.
    int margin = 0;
    int spacing = 0;
    BlockId first_id = 1;
    bool keep_layout = false;             // The page is the sheet, texel for texel. Such a source is the only one.
    std::string prefix;                   // Before its names, where they would clash with another source's.
    std::set<Path> only;                  // The tiles to take from the folder. Empty: all.
    std::set<std::string> passed_over;    // The keys of blocks that the user deleted.
    std::string uid;                      // What the project's file knows it by.
    std::vector<Path> bases;              // The packs that a pack borrows from, nearest first.
    std::set<std::string> removed_cells;  // The keys of cells that the user removed.
    UnknownKeys unknown;

    // What stands before a base's files, in place of its path. No listing has such a name.
    [[nodiscard]] static Path base_folder(std::size_t base);
    [[nodiscard]] bool is_one_image() const { return kind == SourceKind::Sheet || kind == SourceKind::TestPattern; }
    // The whole path of a file of one of its cells.
    [[nodiscard]] Path locate(const Path& file) const;
    bool operator==(const Source&) const = default;
};

// What the cells' places were made with. Under other rules they are laid out anew.
struct Packing {
    std::optional<int> gutter;
    int page_size = 0;
    int unit = 0;  // Slots lie on a grid of this many texels.

    bool operator==(const Packing&) const = default;
};

// The grid reaches this far from the origin along each axis.
inline constexpr int grid_limit = 16384;

// A block standing in the preview grid.
struct Instance {
    glm::ivec3 position{};
    BlockId block = 0;
    int orientation = 0;
    StateNumber state = 0;

    bool operator==(const Instance&) const = default;
};

// A place that the project is exported to.
struct ExportTarget {
    Path folder;
    ExportSettings settings;
    Path user_template;  // May be empty.
    bool on_save = false;
    UnknownKeys unknown;

    bool operator==(const ExportTarget&) const = default;
};

// Tiles that an export marks so in a Tiled tileset are only a frame, or the block with the ID 0.
inline constexpr std::string_view tiled_frame_property = "mipwright_frame";
inline constexpr std::string_view tiled_zero_property = "mipwright_id_0";

// What a game knows a block by.
using BlockLabel = std::pair<BlockId, std::string>;

// A small value: it refers to its images and holds no texels. Everything else is computed from it.
struct Project {
    Settings settings;
    Shared<std::vector<LooseTexture>> textures;  // With their own settings alone.
    std::vector<Source> sources;
    Shared<std::vector<Cell>> cells;          // In order of ID.
    Shared<std::vector<Block>> blocks;        // In order of ID.
    std::set<BlockId> retired_ids;            // Once a block's, so never handed out again.
    std::set<BlockLabel> former_blocks;       // What the user has deleted, renamed or renumbered.
    Shared<std::vector<Instance>> instances;  // In the order of `comes_before`, one to a position.
    Packing packing;
    std::vector<ExportTarget> targets;
    std::map<std::string, IdRange> group_ids;  // For the groups that own some. They do not overlap.
    std::vector<TextureFolder> texture_folders;
    std::vector<TextureRule> rules;
    Path cook_folder;  // Where the editor last cooked to.
    Path scene;        // The model that its textures are seen and scored on, or empty.
    UnknownKeys unknown;

    [[nodiscard]] const Cell* find_cell(CellId id) const;
    [[nodiscard]] const Block* find_block(BlockId id) const;
    [[nodiscard]] const Instance* find_instance(glm::ivec3 position) const;
    [[nodiscard]] const LooseTexture* find_texture(const Path& path) const;
    // In the first of the texture folders that holds it. Empty if none does.
    [[nodiscard]] std::string name_in_folders(const Path& file) const;
    // With what the rules give it. Empty unless it is listed, or lies in a texture folder.
    [[nodiscard]] std::optional<LooseTexture> texture_at(const Path& path) const;
    // Those that lie in no texture folder.
    [[nodiscard]] std::vector<LooseTexture> lone_textures() const;

    // Empty for a generated cell.
    [[nodiscard]] Path image_of(const Cell& cell) const;
    // As it was when it was taken in, after any cut, and any scaling to its source's cell size.
    [[nodiscard]] Size size_of(const Cell& cell) const;
    // Each file once, maps and loose textures included.
    [[nodiscard]] std::vector<Path> image_files() const;
    // Whether a pack's model names the cell, but no pack has ever had its file.
    [[nodiscard]] bool is_borrowed(const Cell& cell) const {
        return cell.art.gone && !cell.fingerprint && !cell.lost && sources.at(cell.source).kind >= SourceKind::Pack;
    }
    [[nodiscard]] bool has_textures() const { return !textures->empty() || !texture_folders.empty(); }
    [[nodiscard]] bool has_only_textures() const { return cells->empty() && has_textures(); }
    [[nodiscard]] bool keeps_layout() const { return !sources.empty() && sources.front().keep_layout; }

    bool operator==(const Project&) const = default;
};

// Leaves out of `former_blocks` what a block is again.
void forget_revived_blocks(Project& project);

// Throws InputError if there is none.
[[nodiscard]] const Cell& cell_with(const Project& project, CellId id);
// The same cell, to be changed.
[[nodiscard]] Cell& own_cell(Project& project, CellId id);
// A cell's places were found for the size that it had.
void forget_places_if_resized(const Project& project, Cell& cell, Size old_size);

// By Y, then Z, then X.
[[nodiscard]] bool comes_before(glm::ivec3 first, glm::ivec3 second);

// The same, with everything below the folder `from` found below `to`.
[[nodiscard]] Path relocated(const Path& path, const Path& from, const Path& to);
[[nodiscard]] Project relocated(Project project, const Path& from, const Path& to);

// The same, with what `change` makes of the path of each source, each texture and each picture of the user's own.
[[nodiscard]] Project with_paths(Project project, const std::function<Path(const Path&)>& change);

}  // namespace mipwright
