#include "ops/inspection.h"

#include "mips/chain.h"

namespace mipwright {

Inspection inspect_image(const ImageView& top, ColourSpace space, const MipSettings& settings, Progress& progress) {
    return inspect_chain(std::make_shared<const Texture>(make_mips(top, space, settings, progress)), settings,
                         progress);
}

Inspection inspect_file(std::shared_ptr<const Texture> file, const MipSettings& settings, Progress& progress) {
    if (file->level_count() > 1 && settings == MipSettings{.wrap = settings.wrap}) {
        return inspect_chain(std::move(file), settings, progress);
    }
    return inspect_image(file->levels.front().view(), file->colour_space, settings, progress);
}

Inspection inspect_chain(std::shared_ptr<const Texture> chain, const MipSettings& settings, Progress& progress) {
    const ImageView top = chain->levels.front().view();
    auto naive = std::make_shared<const Texture>(make_naive_mips(top, chain->colour_space, progress));
    return {std::move(chain), std::move(naive), alpha_kind(top), settings};
}

}  // namespace mipwright
