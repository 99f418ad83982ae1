#pragma once

#include "base/geometry.h"
#include "project/settings.h"

#include <span>
#include <vector>

namespace mipwright {

struct Placement {
    int page = 0;
    Rect rect;  // The cell.
    Rect slot;  // The cell and its gutter. Slots do not overlap.

    bool operator==(const Placement&) const = default;
};

struct Layout {
    std::vector<Size> pages;
    std::vector<Placement> cells;

    bool operator==(const Layout&) const = default;
};

// Packs cells onto a page whose sides are powers of two, so that every level halves exactly.
// Throws InputError if they do not fit.
[[nodiscard]] Layout pack_cells(std::span<const Size> cells, std::optional<int> gutter_texels);

// The page is a sheet, and the cells stay where they are.
[[nodiscard]] Layout kept_layout(Size sheet, std::span<const Rect> cells);

// The area of the cells with their gutters, as a multiple of the cells' own.
[[nodiscard]] double gutter_cost(const Layout& layout);

// The texels of a level whose centres lie in `rect` of level 0. It is empty where the level is too coarse.
[[nodiscard]] Rect rect_in_level(Rect rect, Size page, int level);

// Whether the slot is at least a texel wide and high in that level. Past there, texels mix neighbouring slots.
[[nodiscard]] bool owns_texels(const Placement& cell, Size page, int level);

// The slot in a level, less the compressed blocks that it shares.
[[nodiscard]] Rect own_texels(const Placement& cell, Size page, int level, PixelFormat format);

// How many of a page's first `level_count` levels let a sample anywhere inside a cell's UVs read only that cell.
[[nodiscard]] int count_safe_levels(const Layout& layout, int page, int level_count, double inset, Sampling sampling,
                                    PixelFormat format);

}  // namespace mipwright
