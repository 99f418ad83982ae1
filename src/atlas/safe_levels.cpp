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
