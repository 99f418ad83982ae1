#include "page_packing.h"

#include "free_space.h"

#include <algorithm>
#include <bit>
#include <map>
#include <numeric>

namespace mipwright {
namespace {

std::pair<int, int> bulk_of(const PackItem& item) {
    return {item.size.height, item.size.width};
}

bool is_on(const PackItem& item, int page) {
    return std::ranges::count(item.places, page, &Place::page) > 0;
}

class PagePacker {
public:
    // Pages beyond `last_page` are not kept.
    PagePacker(std::vector<PackItem> given, Size page, int last_page) : items(std::move(given)), page_(page) {
        // In reading order, the free space stays a few rectangles.
        std::vector<std::tuple<int, int, int, std::size_t>> wishes;
        for (std::size_t index = 0; index < items.size(); ++index) {
            for (const Place& place : std::exchange(items[index].places, {})) {
                wishes.emplace_back(place.page, place.y, place.x, index);
            }
        }
        std::ranges::sort(wishes);
        for (const auto& [number, y, x, index] : wishes) {
            PackItem& item = items[index];
            if (number <= last_page && !is_on(item, number) &&
                space_of(number).take({x, y, item.size.width, item.size.height})) {
                item.places.push_back({number, x, y});
            }
        }
    }

    // All that the page lacks of the group, or nothing.
    bool add_to(int page, PackGroup group) {
        std::erase_if(group, [&](int index) { return is_on(items[index], page); });
        std::ranges::stable_sort(group, std::greater<>(), [&](int index) { return bulk_of(items[index]); });
        FreeSpace trial = space_of(page);
        std::vector<Place> places;
        for (const int index : group) {
            const std::optional<Rect> rect = trial.take_any(items[index].size);
            if (!rect) {
                return false;
            }
            places.push_back({page, rect->x, rect->y});
        }
        space_of(page) = std::move(trial);
        for (std::size_t index = 0; index < group.size(); ++index) {
            items[group[index]].places.push_back(places[index]);
        }
        return true;
    }

    // Pages that hold most of it are tried first, and a new one last.
    bool add(const PackGroup& group) {
        std::vector<std::pair<std::ptrdiff_t, int>> pages;
        for (const auto& space : spaces_) {
            const auto lacks = [&](int index) { return !is_on(items[index], space.first); };
            pages.emplace_back(std::ranges::count_if(group, lacks), space.first);
        }
        std::ranges::sort(pages);
        pages.emplace_back(0, spaces_.empty() ? 0 : spaces_.rbegin()->first + 1);
        return std::ranges::any_of(pages, [&](const auto& page) { return add_to(page.second, group); });
    }

    // Drops the copies that no group needs, and closes the gaps between page numbers.
    void tidy(std::span<const PackGroup> groups) {
        std::vector<PackItem> needed(items.size());
        for (const PackGroup& group : groups) {
            if (page_with_all(needed, group)) {
                continue;
            }
            const int page = page_with_all(items, group).value();
            for (const int index : group) {
                needed[index].places.push_back({page});
            }
        }
        std::map<int, int> numbers;
        for (std::size_t index = 0; index < items.size(); ++index) {
            std::erase_if(items[index].places, [&](const Place& place) { return !is_on(needed[index], place.page); });
            std::ranges::sort(items[index].places, {}, &Place::page);
            for (const Place& place : items[index].places) {
                numbers[place.page] = 0;
            }
        }
        int next = 0;
        for (auto& number : numbers) {
            number.second = next++;
        }
        for (PackItem& item : items) {
            for (Place& place : item.places) {
                place.page = numbers[place.page];
            }
        }
    }

    std::vector<PackItem> items;

private:
    static std::optional<int> page_with_all(const std::vector<PackItem>& among, const PackGroup& group) {
        std::optional<int> first;
        for (const Place& place : among[group.front()].places) {
            if (std::ranges::all_of(group, [&](int index) { return is_on(among[index], place.page); })) {
                first = std::min(first.value_or(place.page), place.page);
            }
        }
        return first;
    }

    FreeSpace& space_of(int page) { return spaces_.try_emplace(page, page_).first->second; }

    Size page_;
    std::map<int, FreeSpace> spaces_;
};

}  // namespace

Size covering(Size page, Rect slot) {
    return {std::max(page.width, static_cast<int>(std::bit_ceil<unsigned>(slot.right()))),
            std::max(page.height, static_cast<int>(std::bit_ceil<unsigned>(slot.bottom())))};
}

bool pack_one_page(std::vector<PackItem>& items, Size page) {
    PagePacker packer(items, page, 0);
    PackGroup all(items.size());
    std::iota(all.begin(), all.end(), 0);
    if (!packer.add_to(0, all)) {
        return false;
    }
    items = std::move(packer.items);
    return true;
}

const PackGroup* pack_pages(std::vector<PackItem>& items, std::span<const PackGroup> groups, Size page) {
    PagePacker packer(items, page, std::numeric_limits<int>::max());
    std::vector<std::pair<std::pair<int, int>, const PackGroup*>> by_bulk;
    for (const PackGroup& group : groups) {
        const auto bulk = [&](int index) { return bulk_of(items[index]); };
        by_bulk.emplace_back(bulk(std::ranges::max(group, {}, bulk)), &group);
    }
    std::ranges::stable_sort(by_bulk, std::greater<>(), [](const auto& entry) { return entry.first; });
    for (const auto& entry : by_bulk) {
        if (!packer.add(*entry.second)) {
            return entry.second;
        }
    }
    packer.tidy(groups);
    items = std::move(packer.items);
    return nullptr;
}

}  // namespace mipwright
