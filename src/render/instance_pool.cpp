#include "render/instance_pool.h"

#include <algorithm>
#include <numeric>

namespace mipwright {
namespace {

constexpr int every_face = -1;

}  // namespace

int InstancePool::take_slot() {
    if (free_slots_.empty()) {
        entries_.push_back({{.hidden_faces = every_face}});
        changed_slots_.push_back(static_cast<int>(entries_.size()) - 1);
        return changed_slots_.back();
    }
    const int slot = free_slots_.back();
    free_slots_.pop_back();
    return slot;
}

void InstancePool::set(int slot, const InstanceEntry& entry) {
    if (std::exchange(entries_[slot], entry) != entry) {
        changed_slots_.push_back(slot);
    }
}

void InstancePool::release(int slot) {
    set(slot, {{entries_[slot].transform.position, 0, every_face}});
    free_slots_.push_back(slot);
}

// On a grid, a block can only hide those that are more steps away, and steps can be counted into place.
void InstancePool::write_far_to_near(glm::ivec3 eye) {
    std::vector<int> steps;
    steps.reserve(entries_.size());
    for (const InstanceEntry& entry : entries_) {
        const glm::ivec3 way = glm::abs(entry.transform.position - eye);
        steps.push_back(way.x + way.y + way.z);
    }
    const auto [least, most] = std::ranges::minmax(steps);
    std::vector<int> starts(most - least + 1);
    for (const int count : steps) {
        ++starts[most - count];
    }
    std::exclusive_scan(starts.begin(), starts.end(), starts.begin(), 0);
    std::vector<int> order(entries_.size());
    for (int slot = 0; slot < std::ssize(entries_); ++slot) {
        order[starts[most - steps[slot]]++] = slot;
    }
    for (int place = 0; place < std::ssize(order); ++place) {
        batch_.set(place, entries_[order[place]]);
    }
}

void InstancePool::draw(std::optional<glm::ivec3> eye) {
    if (eye && (eye != sorted_for_ || !changed_slots_.empty())) {
        write_far_to_near(*eye);
    } else if (!eye) {
        if (sorted_for_) {
            changed_slots_.resize(entries_.size());
            std::iota(changed_slots_.begin(), changed_slots_.end(), 0);
        }
        for (const int slot : changed_slots_) {
            batch_.set(slot, entries_[slot]);
        }
    }
    sorted_for_ = eye;
    changed_slots_.clear();
    batch_.refresh();
    batch_.draw();
}

}  // namespace mipwright
