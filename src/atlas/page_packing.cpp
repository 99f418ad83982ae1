#include "page_packing.h"

#include "free_space.h"

#include <algorithm>
#include <map>
#include <numeric>
#include <set>

namespace mipwright {
namespace {

std::pair<int, int> bulk_of(const Parcel& parcel) {
    return {parcel.size.height, parcel.size.width};
}

bool is_on(const Parcel& parcel, int page) {
    return std::ranges::count(parcel.places, page, &Place::page) > 0;
}

class PagePacker {
public:
    // Pages beyond `last_page` are not kept.
    PagePacker(std::vector<Parcel> given, Size page, int last_page) : parcels(std::move(given)), page_(page) {
        // In reading order, the free space stays a few rectangles.
        std::vector<std::tuple<int, int, int, std::size_t>> wishes;
        for (std::size_t index = 0; index < parcels.size(); ++index) {
            for (const Place& place : std::exchange(parcels[index].places, {})) {
                wishes.emplace_back(place.page, place.y, place.x, index);
            }
        }
        std::ranges::sort(wishes);
        for (const auto& [number, y, x, index] : wishes) {
            Parcel& parcel = parcels[index];
            if (number <= last_page && !is_on(parcel, number) &&
                space_of(number).take({x, y, parcel.size.width, parcel.size.height})) {
                parcel.places.push_back({number, x, y});
            }
        }
    }

    // All that the page lacks of the group, or nothing.
    bool add_to(int page, ParcelGroup group) {
        std::erase_if(group, [&](int index) { return is_on(parcels[index], page); });
        std::ranges::stable_sort(group, std::greater<>(), [&](int index) { return bulk_of(parcels[index]); });
        FreeSpace trial = space_of(page);
        std::vector<Place> places;
        for (const int index : group) {
            const std::optional<Rect> rect = trial.take_any(parcels[index].size);
            if (!rect) {
                return false;
            }
            places.push_back({page, rect->x, rect->y});
        }
        space_of(page) = std::move(trial);
        for (std::size_t index = 0; index < group.size(); ++index) {
            parcels[group[index]].places.push_back(places[index]);
        }
        return true;
    }

    // Pages that hold most of it are tried first, and a new one last.
    bool add(const ParcelGroup& group) {
        std::vector<std::pair<std::ptrdiff_t, int>> pages;
        for (const auto& space : spaces_) {
            const auto lacks = [&](int index) { return !is_on(parcels[index], space.first); };
            pages.emplace_back(std::ranges::count_if(group, lacks), space.first);
        }
        std::ranges::sort(pages);
        pages.emplace_back(0, spaces_.empty() ? 0 : spaces_.rbegin()->first + 1);
        return std::ranges::any_of(pages, [&](const auto& page) { return add_to(page.second, group); });
    }

    // Drops the copies that no group needs, and closes the gaps between page numbers.
    void tidy(std::span<const ParcelGroup> groups) {
        std::vector<Parcel> needed(parcels.size());
        for (const ParcelGroup& group : groups) {
            if (page_with_all(needed, group)) {
                continue;
            }
            const int page = page_with_all(parcels, group).value();
            for (const int index : group) {
                needed[index].places.push_back({page});
            }
        }
        std::map<int, int> numbers;
        for (std::size_t index = 0; index < parcels.size(); ++index) {
            std::erase_if(parcels[index].places, [&](const Place& place) { return !is_on(needed[index], place.page); });
            std::ranges::sort(parcels[index].places, {}, &Place::page);
            for (const Place& place : parcels[index].places) {
                numbers[place.page] = 0;
            }
        }
        int next = 0;
        for (auto& number : numbers) {
            number.second = next++;
        }
        for (Parcel& parcel : parcels) {
            for (Place& place : parcel.places) {
                place.page = numbers[place.page];
            }
        }
    }

    std::vector<Parcel> parcels;

private:
    static std::optional<int> page_with_all(const std::vector<Parcel>& among, const ParcelGroup& group) {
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

bool pack_one_page(std::vector<Parcel>& parcels, Size page) {
    PagePacker packer(parcels, page, 0);
    ParcelGroup all(parcels.size());
    std::iota(all.begin(), all.end(), 0);
    if (!packer.add_to(0, all)) {
        return false;
    }
    parcels = std::move(packer.parcels);
    return true;
}

const ParcelGroup* pack_pages(std::vector<Parcel>& parcels, std::span<const ParcelGroup> groups, Size page) {
    PagePacker packer(parcels, page, std::numeric_limits<int>::max());
    std::vector<std::pair<std::pair<int, int>, const ParcelGroup*>> by_bulk;
    for (const ParcelGroup& group : groups) {
        const auto bulk = [&](int index) { return bulk_of(parcels[index]); };
        by_bulk.emplace_back(bulk(std::ranges::max(group, {}, bulk)), &group);
    }
    std::ranges::stable_sort(by_bulk, std::greater<>(), [](const auto& entry) { return entry.first; });
    for (const auto& entry : by_bulk) {
        if (!packer.add(*entry.second)) {
            return entry.second;
        }
    }
    packer.tidy(groups);
    parcels = std::move(packer.parcels);
    return nullptr;
}

}  // namespace mipwright
