#pragma once

#include "atlas/bake.h"
#include "importers/importers.h"
#include "ops/image_cache.h"
#include "ops/image_ops.h"
#include "project/setting_table.h"

namespace mipwright {

// A new project whose grid shows every block. Throws InputError unless its cells can be read and laid out.
[[nodiscard]] Imported new_atlas(const Source& source, const Overrides& overrides, ImageCache& images,
                                 Progress& progress);

// Where the cells of a new project go, without reading a texel. Empty where the layout is kept.
[[nodiscard]] Layout planned_layout(const Project& project);

// By its extension, or by starting as JSON does.
[[nodiscard]] bool is_project_file(const Path& file);

[[nodiscard]] Project load_project(const Path& file, const Overrides& overrides = {});
void save_project(const Project& project, const Path& file);

// Saves a project together with copies of its images below `images_folder`.
// Returns the new folder, beside `file`, that holds the copies.
[[nodiscard]] Path save_project_with_images(const Project& project, const Path& file, const Path& images_folder);

struct BakeReport {
    std::shared_ptr<const BakedAtlas> atlas;
    Warnings warnings;
    std::vector<InputError> errors;  // Images that could not be read. Their cells have the placeholder.
};

[[nodiscard]] BakeReport bake_project(const Project& project, ImageCache& images, Progress& progress);
// For outputs and scores, which need cells, and must not hold a placeholder where a file is damaged.
[[nodiscard]] BakeReport bake_whole(const Project& project, ImageCache& images, Progress& progress);

// Writes the block table and the pages into `folder`: all of them, or none.
[[nodiscard]] Written export_project(const Project& project, const Path& folder, ImageCache& images,
                                     Progress& progress);

}  // namespace mipwright
