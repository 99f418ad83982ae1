#pragma once

#include "pipeline/image_cache.h"

namespace mipwright {

// What a folder of images seems to be for.
struct FolderSurvey {
    enum class Use { SurelyTiles, LikelyTiles, LikelyTextures };

    std::vector<Path> images;
    Size usual_size;
    Use use = Use::SurelyTiles;
};

// Reads only a few of the images.
[[nodiscard]] FolderSurvey survey_folder(const Path& folder, ImageCache& images, Progress& progress);

}  // namespace mipwright
