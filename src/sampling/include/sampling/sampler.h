#pragma once

#include "project/settings.h"

namespace mipwright {

// Sampler settings with nothing left automatic.
struct Sampler {
    Sampling sampling = Sampling::Linear;
    int aniso = 1;
    double lod_bias = 0;
    int max_lod = 0;
    double alpha_cutoff = 0.5;
    bool multisample = false;

    // `last_level` is the last that may be read, unless the settings turn mips off.
    [[nodiscard]] static Sampler of(const SamplerSettings& settings, Sampling automatic, int last_level) {
        return {settings.sampling.value_or(automatic),
                settings.aniso,
                settings.lod_bias,
                settings.no_mips ? 0 : last_level,
                settings.alpha_cutoff,
                settings.multisample || settings.alpha_mode == AlphaMode::Coverage};
    }

    bool operator==(const Sampler&) const = default;
};

}  // namespace mipwright
