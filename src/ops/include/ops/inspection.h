#pragma once

#include "base/progress.h"
#include "image/statistics.h"
#include "mips/mip_settings.h"

#include <memory>

namespace mipwright {

// One image's chain, beside the one that a naive method would make.
struct Inspection {
    std::shared_ptr<const Texture> ours;
    std::shared_ptr<const Texture> naive;
    AlphaKind alpha = AlphaKind::Opaque;
    MipSettings settings;
};

// Makes the chain that `mips` would write.
[[nodiscard]] Inspection inspect_image(const ImageView& top, ColourSpace space, const MipSettings& settings,
                                       Progress& progress);

// A file that has mips is inspected as stored, unless the settings ask for something else.
[[nodiscard]] Inspection inspect_file(std::shared_ptr<const Texture> file, const MipSettings& settings,
                                      Progress& progress);

// Takes a chain as it is.
[[nodiscard]] Inspection inspect_chain(std::shared_ptr<const Texture> chain, const MipSettings& settings,
                                       Progress& progress);

}  // namespace mipwright
