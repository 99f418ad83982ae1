#pragma once

#include "project/cell.h"

#include <span>
#include <vector>

namespace mipwright {

// Every GPU and every browser takes this.
inline constexpr int usual_page_side = 4096;

// The page, with each side doubled until it holds the slot.
[[nodiscard]] Size covering(Size page, Rect slot);

// A rectangle to be placed.
struct PackItem {
    Size size;
    std::vector<Place> places;
};

// Items that must share a page, by their indices.
using PackGroup = std::vector<int>;

// Both keep the places that items come with, where those are on the page and free, and fill in the others.

// False, and nothing changes, unless all fit on page 0.
[[nodiscard]] bool pack_one_page(std::vector<PackItem>& items, Size page);

// Every item is in some group. One that groups on different pages need gets a place on each. Returns a group that
// no page can hold, and changes nothing then; otherwise null.
[[nodiscard]] const PackGroup* pack_pages(std::vector<PackItem>& items, std::span<const PackGroup> groups, Size page);

}  // namespace mipwright
