#include "atlas/layout.h"

#include "base/error.h"
#include "base/text.h"
#include "image/image.h"

#include <fmt/core.h>
#include <stb_rect_pack.h>

#include <algorithm>
#include <bit>
#include <numeric>

namespace mipwright {
namespace {

// One texel of the last safe level, in texels of level 0. The median cell sets it,
// so that one odd tile neither shortens the others' chain nor swells their gutters.
int automatic_unit(std::span<const Size> cells) {
    std::vector<unsigned> sides;
    for (const Size cell : cells) {
        sides.push_back(std::min(cell.width, cell.height));
    }
    std::ranges::sort(sides);
    return static_cast<int>(std::bit_floor(std::max(sides[sides.size() / 2], 1U)));
}

// Half a unit is as far as a bilinear sample reaches. A cell that still has several texels
// in the last safe level gets a whole one, which keeps it on that level's grid.
int automatic_gutter(int side, int unit) {
    return side >= 2 * unit ? unit : (unit + 1) / 2;
}

// A placement at the origin, with a slot of whole units.
Placement with_gutter(Size cell, std::optional<int> gutter, int unit) {
    const int left = gutter.value_or(automatic_gutter(cell.width, unit));
    const int top = gutter.value_or(automatic_gutter(cell.height, unit));
    const auto whole_units = [&](int texels) { return (texels + unit - 1) / unit * unit; };
    return {.rect = {left, top, cell.width, cell.height},
            .slot = {0, 0, whole_units(cell.width + 2 * left), whole_units(cell.height + 2 * top)}};
}

std::optional<Layout> try_page(Size page, std::vector<Placement> cells, std::span<const std::size_t> order, int unit) {
    std::vector<stbrp_node> nodes(page.width / unit);
    stbrp_context packer{};
    stbrp_init_target(&packer, page.width / unit, page.height / unit, nodes.data(), static_cast<int>(nodes.size()));
    for (const std::size_t index : order) {
        // One at a time: the packer's own sort is not stable, and places must not depend on the C library.
        Placement& cell = cells[index];
        stbrp_rect place{.w = cell.slot.width / unit, .h = cell.slot.height / unit};
        if (stbrp_pack_rects(&packer, &place, 1) == 0) {
            return std::nullopt;
        }
        for (Rect* rect : {&cell.rect, &cell.slot}) {
            rect->x += place.x * unit;
            rect->y += place.y * unit;
        }
    }
    return Layout{{page}, std::move(cells)};
}

}  // namespace

Layout pack_cells(std::span<const Size> cells, std::optional<int> gutter_texels) {
    if (cells.empty()) {
        return {};
    }
    const int unit = gutter_texels ? 1 : automatic_unit(cells);
    std::vector<Placement> placements;
    Size page{1, 1};
    std::size_t area = 0;
    for (const Size cell : cells) {
        const Size slot = placements.emplace_back(with_gutter(cell, gutter_texels, unit)).slot.size();
        page = {std::max(page.width, static_cast<int>(std::bit_ceil<unsigned>(slot.width))),
                std::max(page.height, static_cast<int>(std::bit_ceil<unsigned>(slot.height)))};
        area += slot.area();
    }

    std::vector<std::size_t> order(cells.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, std::greater<>(), [&](std::size_t index) {
        return std::pair(placements[index].slot.height, placements[index].slot.width);
    });

    while (std::max(page.width, page.height) <= max_image_side) {
        if (std::optional<Layout> layout =
                page.area() >= area ? try_page(page, placements, order, unit) : std::nullopt) {
            return *std::move(layout);
        }
        (page.width <= page.height ? page.width : page.height) *= 2;
    }
    throw InputError(
        {},
        fmt::format("a page of {0}x{0} cannot hold {1} with the gutter", max_image_side, counted(cells.size(), "cell")),
        "choose a smaller gutter or smaller cells");
}

double gutter_cost(const Layout& layout) {
    std::size_t slots = 0;
    std::size_t cells = 0;
    for (const Placement& cell : layout.cells) {
        slots += cell.slot.size().area();
        cells += cell.rect.size().area();
    }
    return cells == 0 ? 1 : static_cast<double>(slots) / static_cast<double>(cells);
}

Layout kept_layout(Size sheet, std::span<const Rect> cells) {
    Layout layout{.pages = {sheet}};
    for (const Rect cell : cells) {
        layout.cells.push_back({.rect = cell, .slot = cell});
    }
    return layout;
}

}  // namespace mipwright
