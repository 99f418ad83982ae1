#pragma once

#include "base/progress.h"
#include "image/image.h"
#include "project/project.h"

#include <functional>
#include <memory>

namespace mipwright {

// May be called from several threads at once.
using ImageLoader = std::function<std::shared_ptr<const Texture>(const Path&)>;

// A project with cells and blocks, and no instances yet.
struct Imported {
    Project project;
    Warnings warnings;
};

// Each image below the folder becomes a cell. `x_top`, `x_bottom`, `x_side` and `x_front` are faces of the block `x`.
[[nodiscard]] Imported import_tiles(const Source& source, const ImageLoader& load, Progress& progress);

// For a tile that is not of its source's cell size.
[[nodiscard]] std::string scaling_warning(const Path& tile, Size own, Size cell);

// Each cell that is not wholly clear becomes a block, with an ID that follows from its place.
[[nodiscard]] Imported import_sheet(const Source& source, const ImageLoader& load);

// 512 hexagonal blocks, whose cells show their own place in the page.
[[nodiscard]] Imported import_test_pattern();
[[nodiscard]] Image draw_test_pattern();

// Relative to the folder and sorted, without litter and exported pages.
[[nodiscard]] std::vector<Path> files_below(const Path& folder, Progress& progress);

}  // namespace mipwright
