#include "pipeline/folder_survey.h"

#include "base/parallel.h"
#include "codecs/codecs.h"
#include "importers/importers.h"
#include "platform/unicode.h"

#include <algorithm>

namespace mipwright {

FolderSurvey survey_folder(const Path& folder, ImageCache& images, Progress& progress) {
    constexpr std::size_t most_samples = 9;
    constexpr int largest_sure_tile = 64;
    constexpr int least_usual_texture = 256;
    FolderSurvey survey;
    for (const Path& file : files_below(folder, progress)) {
        if (has_image_extension(file)) {
            survey.images.push_back(as_spelt_on_disk(folder / file));
        }
    }
    std::vector<Size> sizes(std::min(survey.images.size(), most_samples));
    parallel_for_parts("reading images", sizes.size(), progress, [&](std::size_t index, Progress& part) {
        try {
            const Path& file = survey.images[index * survey.images.size() / sizes.size()];
            sizes[index] = images.load_layers(file, part)->first().size();
        } catch (const InputError&) {
            // Opening the folder reports it.
            sizes[index] = {};
        }
    });
    const auto short_side = [](Size size) { return std::min(size.width, size.height); };
    std::ranges::sort(sizes, {}, short_side);
    survey.usual_size = sizes.empty() ? Size() : sizes[sizes.size() / 2];
    if (const int side = short_side(survey.usual_size); side > largest_sure_tile) {
        survey.use = side >= least_usual_texture ? FolderSurvey::Use::LikelyTextures : FolderSurvey::Use::LikelyTiles;
    }
    return survey;
}

}  // namespace mipwright
