#pragma once

#include "analysis/check.h"
#include "project/edits.h"

namespace mipwright {

// `after` is never worse than `before`. Both come from views that the search did not use.
struct Tuned {
    ApplyTuning edit;
    Checked before;
    Checked after;
    // The old mips at the bias that suits them best, which is what a change of bias alone would give.
    double lone_bias = 0;
    double lone_bias_error = 0;
    // The new mips at the old bias.
    double error_at_old_bias = 0;

    // The share of the gain that is lost without the new bias.
    [[nodiscard]] double share_owed_to_bias() const;
    // What was gained, and what to set in the engine.
    [[nodiscard]] std::string summary() const;
};

// With `hold_bias`, the sampler stays as it is.
[[nodiscard]] Tuned tune_texture(const LooseTexture& texture, bool hold_bias, ImageCache& images, Progress& progress);

// Each of the project's loose textures alone, in their order.
[[nodiscard]] std::vector<Tuned> tune_textures(const Project& project, bool hold_bias, ImageCache& images,
                                               Progress& progress);

// Each cell gets its own filtering, and all share the bias.
[[nodiscard]] Tuned tune_project(const Project& project, bool hold_bias, ImageCache& images, Progress& progress);

}  // namespace mipwright
