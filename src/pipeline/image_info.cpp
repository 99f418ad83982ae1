#include "pipeline/image_info.h"

#include "codecs/codecs.h"
#include "image/statistics.h"
#include "losses.h"
#include "reading.h"

namespace mipwright {

ImageInfo image_info(const Path& file) {
    Progress progress;
    const TextureLayers texture = load_layers(file, progress);
    const Texture& first = texture.first();
    SourceFiles files;
    const RoleChoice role = role_of_file(file, first, {}, files);
    const MipSettings settings = with_role({.alpha_is_data = first.alpha_is_data}, role.role);
    return {.size = first.size(),
            .levels = first.level_count(),
            .layers = static_cast<int>(texture.layers.size()),
            .cube = texture.cube,
            .format = first.format(),
            .colour_space = first.colour_space,
            .premultiplied = first.premultiplied,
            .role = role,
            .alpha_mode = alpha_mode_for(alpha_kind(first), {}, settings),
            .mean = mean_as_stored(first.top().view()),
            .warnings = not_finite_warnings(first.top(), file)};
}

}  // namespace mipwright
