#pragma once

#include "render/shape_buffer.h"

#include <vector>

namespace mipwright {

struct InstanceEntry {
    glm::ivec3 position{};
    std::uint32_t orientation_and_hidden = 0;  // Five bits, then one for each patch that a neighbour covers.
    int lookup_row = 0;
    int first_corner = 0;

    bool operator==(const InstanceEntry&) const = default;
};

// Chunks of blocks, drawn in one call. Each keeps its slot, so an edit uploads only its own part of the buffer.
class InstanceBatch {
public:
    InstanceBatch();

    static constexpr int no_slot = -1;

    // Replaces the entries of the block whose first slot that is, and returns its first slot now.
    [[nodiscard]] int replace(int first_slot, std::span<const InstanceEntry> entries);
    [[nodiscard]] std::size_t size() const { return entries_.size() - free_slots_.size(); }
    [[nodiscard]] bool empty() const { return size() == 0; }

    // With an eye, the farthest are drawn first.
    void draw(std::optional<glm::ivec3> eye);

private:
    [[nodiscard]] int take_slot();
    void set(int slot, const InstanceEntry& entry);
    void write_far_to_near(glm::ivec3 eye);

    GlObject vertex_array_ = GlObject::vertex_array();
    MirroredBuffer<InstanceEntry> buffer_;
    std::vector<InstanceEntry> entries_;  // By slot.
    std::vector<int> next_slots_;         // Of the same block.
    std::vector<int> free_slots_;
    std::vector<int> changed_slots_;
    std::optional<glm::ivec3> sorted_for_;  // Empty while the buffer follows the slots.
};

}  // namespace mipwright
