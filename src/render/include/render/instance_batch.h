#pragma once

#include "blocks/shapes.h"
#include "render/mirrored_buffer.h"

#include <vector>

namespace mipwright {

struct InstanceTransform {
    glm::ivec3 position{};
    int orientation = 0;
    int hidden_faces = 0;  // A bit for each of the shape's faces that a neighbour covers.

    bool operator==(const InstanceTransform&) const = default;
};

struct InstanceEntry {
    InstanceTransform transform;
    int block_index = 0;  // Its row in the shader's table of faces.

    bool operator==(const InstanceEntry&) const = default;
};

// Instances of one shape, drawn in one call.
class InstanceBatch {
public:
    enum class Refresh { Now, Later };

    explicit InstanceBatch(const Shape& shape);

    // Returns the instance's number. It is drawn after the next refresh.
    int add(const InstanceTransform& transform, int block_index = 0);
    // False for an instance that does not exist.
    bool set_block_index(int instance, int block_index, Refresh when = Refresh::Now);
    // -1 for an instance that does not exist.
    [[nodiscard]] int block_index(int instance) const;
    // An instance of `size` is added. It shows after the next refresh.
    void set(int instance, const InstanceEntry& entry) { instances_.set(instance, entry); }
    [[nodiscard]] int size() const { return instances_.size(); }

    // Uploads, once, what has changed since the last refresh.
    void refresh();
    void draw() const;

private:
    GlObject vertex_array_ = GlObject::vertex_array();
    GlObject vertices_ = GlObject::buffer();
    int vertex_count_ = 0;
    MirroredBuffer<InstanceEntry> instances_;
    int drawn_count_ = 0;
};

}  // namespace mipwright
