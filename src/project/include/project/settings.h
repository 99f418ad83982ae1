#pragma once

#include "base/text.h"
#include "sampling/sampler.h"

#include <array>
#include <optional>
#include <string_view>

namespace mipwright {

enum class UvOrigin { TopLeft, BottomLeft };
inline constexpr std::array<std::string_view, 2> uv_origin_names{"top-left", "bottom-left"};

// An index into `engine_names`.
enum class Engine : int {};
inline constexpr std::array engine_names{
#define ENGINE(name, title) std::string_view(#name),
#include "project/engines.inc"
#undef ENGINE
};
inline constexpr std::array engine_titles{
#define ENGINE(name, title) std::string_view(title),
#include "project/engines.inc"
#undef ENGINE
};

struct LayoutSettings {
    std::optional<int> gutter;     // In texels. Empty: enough for every level down to one texel a cell.
    double inset = 0;              // A share of the cell, taken off each side of its UVs.
    std::optional<int> page_size;  // The longest side of a page. Empty: 4096, or what the largest block needs.
    bool array = false;
    std::optional<int> array_layers;  // The most in one page, unless a block needs more. Empty: the engine tells.

    bool operator==(const LayoutSettings&) const = default;
};

struct ExportSettings {
    Engine engine{};
    std::optional<UvOrigin> uv_origin;  // Empty: the engine's own.
    std::optional<int> icons;           // The side of each block's icon, in pixels. Empty: none.

    bool operator==(const ExportSettings&) const = default;
};

// The kind of machine that textures are cooked for.
enum class Target { Desktop, Mobile };
inline constexpr std::array<std::string_view, 2> target_names{"desktop", "mobile"};

enum class CookedContainer { Ktx2, Dds };
inline constexpr std::array<std::string_view, 2> cooked_container_names{"ktx2", "dds"};

struct CookSettings {
    Target target = Target::Desktop;
    CookedContainer container = CookedContainer::Ktx2;
    bool zstd = false;
    bool skip = false;  // Of one texture.

    bool operator==(const CookSettings&) const = default;
};

struct Settings {
    MipSettings mips;
    SamplerSettings sampler;
    LayoutSettings layout;
    ExportSettings exports;
    CookSettings cook;

    bool operator==(const Settings&) const = default;
};

// What `mips` starts from. A lone image need not tile, but everything else is made for a scene that repeats it.
inline const Settings mips_defaults{.mips = {.wrap = Wrap::Clamp}};

}  // namespace mipwright
