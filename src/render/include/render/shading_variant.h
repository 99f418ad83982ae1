#pragma once

#include "sampling/sampler.h"

namespace mipwright {

// What a program that reads a chain is compiled for. Numbers are uniforms, so a slider compiles nothing.
struct ShadingVariant {
    bool own_filter = false;
    bool square_texels = false;
    bool layers_repeat = false;
    bool premultiplied = false;
    bool cells = false;
    bool array = false;
    bool has_options = true;  // Without them: sRGB colour with no maps, and no anisotropy for a plain sampler.
    bool driver_taps = false;

    [[nodiscard]] static ShadingVariant of(const Sampler& sampler, bool premultiplied) {
        return {sampler.reads > 0, sampler.reads > 0 && sampler.sampling == Sampling::Nearest,
                sampler.containment.layers_repeat, premultiplied};
    }
    auto operator<=>(const ShadingVariant&) const = default;  // NOLINT(modernize-use-nullptr): no pointer.
};

}  // namespace mipwright
