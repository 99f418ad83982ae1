#pragma once

#include "project/project.h"

#include <span>
#include <vector>

namespace mipwright {

struct Placement {
    int cell = 0;  // An index into the project's cells.
    int page = 0;
    int layer = 0;
    Rect rect;  // The cell.
    Rect slot;  // The cell and its gutter. Slots do not overlap.

    bool operator==(const Placement&) const = default;
};

// In an array, sizes and rectangles are those of a contact sheet.
struct Layout {
    std::vector<Size> pages;
    // One for each of the project's cells, then the copies that blocks on other pages need.
    std::vector<Placement> cells;
    bool array = false;
    Packing packing;

    bool operator==(const Layout&) const = default;
};

// Throws InputError for more than eight of the largest pages hold.
void require_room_for_texels(std::size_t count);

// Cells keep the places that the project remembers, where they can. The sides of a packed page are powers of two, so
// that every level halves exactly. `sizes` follows the project's cells, and is all one size for an array.
// Throws InputError for a block that no page can hold.
[[nodiscard]] Layout lay_out(const Project& project, std::span<const Size> sizes);

// What `lay_out` would give once a few cells of `earlier` have other places, but without packing. Empty where that is
// not certain.
[[nodiscard]] std::optional<Layout> rearranged(Layout earlier, const Project& project);

// The page is a sheet, and the cells stay where they are.
[[nodiscard]] Layout kept_layout(Size sheet, std::span<const Rect> cells);

// The size that most of them have.
[[nodiscard]] Size layer_size_for(std::span<const Size> sizes);

// From the sizes that the project remembers, without reading a texel. Empty where the layout is kept.
[[nodiscard]] Layout planned_layout(const Project& project);

// The same project, remembering where its cells are.
[[nodiscard]] Project with_places(Project project);

// The area of the cells with their gutters, as a multiple of the cells' own.
[[nodiscard]] double gutter_cost(const Layout& layout);

// The texels of a level whose centres lie in `rect` of level 0. It is empty where the level is too coarse.
[[nodiscard]] Rect rect_in_level(Rect rect, Size page, int level);

// Whether the slot is at least a texel wide and high in that level. Past there, texels mix neighbouring slots.
[[nodiscard]] bool owns_texels(const Placement& cell, Size page, int level);

// The slot in a level, less the compressed blocks that it shares.
[[nodiscard]] Rect own_texels(const Placement& cell, Size page, int level, PixelFormat format);

// The last level in which our filter can keep every read to its own cell, up to `last_level`, and how it does so.
[[nodiscard]] std::pair<int, Containment> contain_reads(const Layout& layout, int last_level, double inset,
                                                        PixelFormat format);

// How many of a page's first `level_count` levels let a sample anywhere inside a cell's UVs read only that cell.
[[nodiscard]] int count_safe_levels(const Layout& layout, int page, int level_count, double inset, Sampling sampling,
                                    PixelFormat format);

}  // namespace mipwright
