#pragma once

#include "render/instance_batch.h"

#include <optional>

namespace mipwright {

// Instances that come and go. Each keeps its slot, so an edit changes only its own part of the GPU's buffer.
class InstancePool {
public:
    explicit InstancePool(const Shape& shape) : batch_(shape) {}

    [[nodiscard]] int take_slot();
    void set(int slot, const InstanceEntry& entry);
    void release(int slot);
    [[nodiscard]] bool empty() const { return free_slots_.size() == entries_.size(); }

    // In one call. With an eye, the farthest are drawn first.
    void draw(std::optional<glm::ivec3> eye);

private:
    void write_far_to_near(glm::ivec3 eye);

    InstanceBatch batch_;
    std::vector<InstanceEntry> entries_;
    std::vector<int> free_slots_;
    std::vector<int> changed_slots_;
    std::optional<glm::ivec3> sorted_for_;  // Empty while the batch follows the slots.
};

}  // namespace mipwright
