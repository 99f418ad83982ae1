#include "atlas/layout.h"
#include "image/image.h"

#include <algorithm>

namespace mipwright {
namespace {

// The first texel of a level whose centre is at or after `edge`.
int first_texel_from(int edge, int page_side, int level_side) {
    return (2 * edge * level_side + page_side - 1) / (2 * page_side);
}

bool is_safe(const Placement& cell, Size page, int level, double inset, Sampling sampling, PixelFormat format) {
    // A sample exactly on a texel's centre gives its neighbour no weight; this allows for rounding there.
    constexpr double tolerance = 1e-9;
    const double reach = (sampling == Sampling::Linear ? 0.5 : 0) - tolerance;
    const auto stays_within = [&](int start, int length, double scale, int first_owned, int end_owned) {
        return (start + length * inset) * scale - reach >= first_owned &&
               (start + length * (1 - inset)) * scale + reach <= end_owned;
    };
    const Size size = level_size(page, level);
    const Rect owned = own_texels(cell, page, level, format);
    return owns_texels(cell, page, level) &&
           stays_within(cell.rect.x, cell.rect.width, 1.0 * size.width / page.width, owned.x, owned.right()) &&
           stays_within(cell.rect.y, cell.rect.height, 1.0 * size.height / page.height, owned.y, owned.bottom());
}

// How far inside its UVs, in texels of level 0, a bilinear read must stay. Empty where no place in the cell will do.
std::optional<double> margin_in(const Placement& cell, Size page, int level, double inset, PixelFormat format) {
    const Size size = level_size(page, level);
    const Rect owned = own_texels(cell, page, level, format);
    const auto along = [&](int start, int length, double scale, int first_owned, int end_owned) {
        return std::max((first_owned + 0.5) * scale - start, start + length - (end_owned - 0.5) * scale) -
               length * inset;
    };
    const double across = along(cell.rect.x, cell.rect.width, 1.0 * page.width / size.width, owned.x, owned.right());
    const double down = along(cell.rect.y, cell.rect.height, 1.0 * page.height / size.height, owned.y, owned.bottom());
    const double half = 0.5 - inset + 1e-9;
    const bool fits =
        owns_texels(cell, page, level) && across <= half * cell.rect.width && down <= half * cell.rect.height;
    return fits ? std::optional(std::max(across, down)) : std::nullopt;
}

}  // namespace

Rect rect_in_level(Rect rect, Size page, int level) {
    const Size size = level_size(page, level);
    const int left = first_texel_from(rect.x, page.width, size.width);
    const int top = first_texel_from(rect.y, page.height, size.height);
    return {left, top, first_texel_from(rect.right(), page.width, size.width) - left,
            first_texel_from(rect.bottom(), page.height, size.height) - top};
}

bool owns_texels(const Placement& cell, Size page, int level) {
    const Size size = level_size(page, level);
    return cell.slot.width * size.width >= page.width && cell.slot.height * size.height >= page.height;
}

Rect own_texels(const Placement& cell, Size page, int level, PixelFormat format) {
    const Rect slot = rect_in_level(cell.slot, page, level);
    // A block's texels share their few colours, so one that two slots share belongs to neither.
    return blocks_inside(slot, level_size(page, level), format);
}

std::pair<int, Containment> contain_reads(const Layout& layout, int last_level, double inset, PixelFormat format) {
    if (layout.array) {
        return {last_level, {.texel_reach = 0.5}};
    }
    Containment containment;
    for (int level = 0; level <= last_level; ++level) {
        double margin = -max_image_side;
        for (const Placement& cell : layout.cells) {
            const std::optional<double> own = margin_in(cell, layout.pages[cell.page], level, inset, format);
            if (!own && level > 0) {
                return {level - 1, containment};
            }
            margin = std::max(margin, own.value_or(0.5));
        }
        containment.gutter = level == 0 ? std::max(0.5 - margin, 0.0) : containment.gutter;
        if (margin > 0) {
            containment.texel_reach =
                std::max(containment.texel_reach, std::ldexp(margin + containment.gutter, -level));
        }
    }
    return {last_level, containment};
}

int count_safe_levels(const Layout& layout, int page, int level_count, double inset, Sampling sampling,
                      PixelFormat format) {
    int level = layout.array ? level_count : 0;
    const auto is_safe_here = [&](const Placement& cell) {
        return cell.page != page || is_safe(cell, layout.pages[page], level, inset, sampling, format);
    };
    while (level < level_count && std::ranges::all_of(layout.cells, is_safe_here)) {
        ++level;
    }
    return level;
}

}  // namespace mipwright
