#pragma once

#include "base/text.h"
#include "mips/alpha_mode.h"

#include <array>
#include <optional>
#include <string_view>

namespace mipwright {

enum class Sampling { Linear, Nearest };
inline constexpr std::array<std::string_view, 2> sampling_names{"linear", "nearest"};

enum class UvOrigin { TopLeft, BottomLeft };
inline constexpr std::array<std::string_view, 2> uv_origin_names{"top-left", "bottom-left"};

// An index into `engine_names`.
enum class Engine : int {};
inline constexpr std::array engine_names{
#define ENGINE(name) std::string_view(#name),
#include "project/engines.inc"
#undef ENGINE
};

enum class Screen { FullHd, UltraHd, Headset };
inline constexpr std::array<std::string_view, 3> screen_names{"1080p", "4k", "headset"};

// How many pixels a metre takes at the centre, from a metre away: 1080 and 2160 rows over 60 degrees, and 2000 over
// 100.
[[nodiscard]] constexpr double focal_pixels_of(Screen screen) {
    return std::array{935.3, 1870.6, 839.1}.at(static_cast<std::size_t>(screen));
}

// How the game reads the texture.
struct SamplerSettings {
    std::optional<Sampling> sampling;  // Empty: nearest for an atlas of small cells, else linear.
    int aniso = 1;
    double lod_bias = 0;
    bool no_mips = false;
    std::optional<AlphaMode> alpha_mode;  // Empty: what each image's alpha calls for.
    double alpha_cutoff = usual_alpha_cutoff;
    bool multisample = false;
    double tile_size = 1;          // The image's or a cell's width in the world, in metres.
    std::optional<Screen> screen;  // Empty: the editor's own view, or 1080p without one.

    bool operator==(const SamplerSettings&) const = default;
};

struct LayoutSettings {
    std::optional<int> gutter;     // In texels. Empty: enough for every level down to one texel a cell.
    double inset = 0;              // A share of the cell, taken off each side of its UVs.
    std::optional<int> page_size;  // The longest side of a page. Empty: 4096, or what the largest block needs.
    bool array = false;

    bool operator==(const LayoutSettings&) const = default;
};

struct ExportSettings {
    Engine engine{};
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
