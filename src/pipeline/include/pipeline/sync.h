#pragma once

#include "importers/id_table.h"
#include "importers/merge.h"
#include "pipeline/image_cache.h"
#include "project/setting_table.h"

namespace mipwright {

struct Synced {
    Project project;
    SourceChanges changes;
    Diagnostics warnings;
};

// All of these throw InputError unless the sources can be read and the cells laid out. A grid that showed one of
// each block goes on doing so.

[[nodiscard]] Synced new_atlas(const Source& source, const Overrides& overrides, ImageCache& images,
                               Progress& progress);
// Where the source's names would clash with the project's, they get its own name before them. A pack
// that the project has already takes the new source's bases.
[[nodiscard]] Synced add_source(const Project& project, Source source, ImageCache& images, Progress& progress);
// Takes in added, changed, renamed and removed tiles. No block's ID changes.
[[nodiscard]] Synced sync_atlas(const Project& project, ImageCache& images, Progress& progress);

// The same for its models alone, which show as they are saved now, like repainted tiles.
[[nodiscard]] Synced reload_models(const Project& project, ImageCache& images, Progress& progress);

// The source is read from `path` from now on, and synced.
[[nodiscard]] Synced repoint_source(Project project, int index, const Path& path, ImageCache& images,
                                    Progress& progress);
// Syncs a source, and takes in again the cells that the user removed, with their blocks under new IDs.
[[nodiscard]] Synced restore_removed(Project project, int index, ImageCache& images, Progress& progress);

[[nodiscard]] Synced replace_picture(const Project& project, CellId cell, const Path& file, ImageCache& images,
                                     Progress& progress);
// The cell shows its source's tile again, for which that source is synced.
[[nodiscard]] Synced restore_picture(Project project, CellId cell, ImageCache& images, Progress& progress);

// What a sync would find, beyond repainted tiles, which show without one. It reads only the tiles that are new.
[[nodiscard]] SourceChanges unsynced_changes(Project project, ImageCache& images, Progress& progress);

[[nodiscard]] AppliedIds apply_id_table(const Project& project, const Path& table, bool makes_room);

}  // namespace mipwright
