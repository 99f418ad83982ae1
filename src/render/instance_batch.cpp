#include "render/instance_batch.h"

#include <algorithm>
#include <cstddef>
#include <numeric>

namespace mipwright {
namespace {

constexpr std::uint32_t all_hidden = ~std::uint32_t{31};

}  // namespace

// The locations are those of grid.vert.
InstanceBatch::InstanceBatch() {
    glBindVertexArray(vertex_array_.name());
    glBindBuffer(GL_ARRAY_BUFFER, buffer_.name());
    for (const auto& [location, offset] :
         {std::pair(0U, offsetof(InstanceEntry, position)), {1U, offsetof(InstanceEntry, orientation_and_hidden)}}) {
        const auto* start = reinterpret_cast<const void*>(offset);  // NOLINT(performance-no-int-to-ptr): OpenGL's way.
        glVertexAttribIPointer(location, 3, GL_INT, sizeof(InstanceEntry), start);
        glVertexAttribDivisor(location, 1);
        glEnableVertexAttribArray(location);
    }
}

int InstanceBatch::take_slot() {
    if (free_slots_.empty()) {
        entries_.push_back({.orientation_and_hidden = all_hidden});
        next_slots_.push_back(no_slot);
        return changed_slots_.emplace_back(static_cast<int>(entries_.size()) - 1);
    }
    const int slot = free_slots_.back();
    free_slots_.pop_back();
    return slot;
}

void InstanceBatch::set(int slot, const InstanceEntry& entry) {
    if (std::exchange(entries_[slot], entry) != entry) {
        changed_slots_.push_back(slot);
    }
}

int InstanceBatch::replace(int first_slot, std::span<const InstanceEntry> entries) {
    int first = no_slot;
    int last = no_slot;
    int old = first_slot;
    for (const InstanceEntry& entry : entries) {
        const int slot = old != no_slot ? std::exchange(old, int{next_slots_[old]}) : take_slot();
        (last != no_slot ? next_slots_[last] : first) = slot;
        next_slots_[last = slot] = no_slot;
        set(slot, entry);
    }
    for (; old != no_slot; old = next_slots_[old]) {
        set(old, {entries_[old].position, all_hidden});
        free_slots_.push_back(old);
    }
    return first;
}

// On a grid, a block can only hide those that are more steps away, and steps can be counted into place.
void InstanceBatch::write_far_to_near(glm::ivec3 eye) {
    std::vector<int> steps;
    steps.reserve(entries_.size());
    for (const InstanceEntry& entry : entries_) {
        const glm::ivec3 way = glm::abs(entry.position - eye);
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
        buffer_.set(place, entries_[order[place]]);
    }
}

void InstanceBatch::draw(std::optional<glm::ivec3> eye) {
    if (eye && (eye != sorted_for_ || !changed_slots_.empty())) {
        write_far_to_near(*eye);
    } else if (!eye) {
        if (sorted_for_) {
            changed_slots_.resize(entries_.size());
            std::iota(changed_slots_.begin(), changed_slots_.end(), 0);
        }
        for (const int slot : changed_slots_) {
            buffer_.set(slot, entries_[slot]);
        }
    }
    sorted_for_ = eye;
    changed_slots_.clear();
    buffer_.upload();
    glBindVertexArray(vertex_array_.name());
    glDrawArraysInstanced(GL_TRIANGLES, 0, ShapeBuffer::corners_in_a_chunk, buffer_.size());
}

}  // namespace mipwright
