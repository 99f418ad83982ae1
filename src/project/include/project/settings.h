#pragma once

#include "base/text.h"
#include "mips/mip_settings.h"

#include <array>
#include <optional>
#include <string_view>

namespace mipwright {

enum class Sampling { Linear, Nearest };
inline constexpr std::array<std::string_view, 2> sampling_names{"linear", "nearest"};

enum class AlphaMode { Opaque, Cutout, Blend, Coverage };
inline constexpr std::array<std::string_view, 4> alpha_mode_names{"opaque", "cutout", "blend", "coverage"};

enum class UvOrigin { TopLeft, BottomLeft };
inline constexpr std::array<std::string_view, 2> uv_origin_names{"top-left", "bottom-left"};

enum class Engine { Generic };
inline constexpr std::array<std::string_view, 1> engine_names{"generic"};

// How the game reads the texture.
struct SamplerSettings {
    std::optional<Sampling> sampling;  // Empty: nearest for an atlas of small cells, else linear.
    int aniso = 1;
    double lod_bias = 0;
    bool no_mips = false;
    std::optional<AlphaMode> alpha_mode;  // Empty: what each image's alpha calls for.
    double alpha_cutoff = 0.5;

    bool operator==(const SamplerSettings&) const = default;
};

struct LayoutSettings {
    std::optional<int> gutter;  // In texels. Empty: enough for every level down to one texel a cell.
    double inset = 0;           // A share of the cell, taken off each side of its UVs.

    bool operator==(const LayoutSettings&) const = default;
};

struct ExportSettings {
    Engine engine = Engine::Generic;
    std::optional<UvOrigin> uv_origin;  // Empty: the engine's own.

    bool operator==(const ExportSettings&) const = default;
};

struct Settings {
    MipSettings mips;
    SamplerSettings sampler;
    LayoutSettings layout;
    ExportSettings exports;

    bool operator==(const Settings&) const = default;
};

}  // namespace mipwright
