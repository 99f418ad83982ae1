#pragma once

#include "blocks/shapes.h"
#include "render/mirrored_buffer.h"

#include <vector>

namespace mipwright {

struct InstanceEntry {
    glm::ivec3 position{};
    int orientation = 0;
    int hidden_faces = 0;  // A bit for each of the shape's faces that a neighbour covers.
    int lookup_row = 0;

    bool operator==(const InstanceEntry&) const = default;
};

// Instances of one shape, drawn in one call. Each keeps its slot, so an edit uploads only its own part of the buffer.
class InstanceBatch {
public:
    explicit InstanceBatch(const Shape& shape);

    [[nodiscard]] int take_slot();
    void set(int slot, const InstanceEntry& entry);
    void release(int slot);
    [[nodiscard]] bool empty() const { return free_slots_.size() == entries_.size(); }

    // With an eye, the farthest are drawn first.
    void draw(std::optional<glm::ivec3> eye);

private:
    void write_far_to_near(glm::ivec3 eye);

    GlObject vertex_array_ = GlObject::vertex_array();
    GlObject vertices_ = GlObject::buffer();
    int vertex_count_ = 0;
    MirroredBuffer<InstanceEntry> buffer_;
    std::vector<InstanceEntry> entries_;  // By slot.
    std::vector<int> free_slots_;
    std::vector<int> changed_slots_;
    std::optional<glm::ivec3> sorted_for_;  // Empty while the buffer follows the slots.
};

}  // namespace mipwright
