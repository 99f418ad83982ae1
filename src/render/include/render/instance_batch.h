#pragma once

#include "project/shapes.h"
#include "render/gl_objects.h"

#include <vector>

namespace mipwright {

struct InstanceTransform {
    glm::ivec3 position{};
    int orientation = 0;
    int hidden_faces = 0;  // A bit for each of the shape's faces that a neighbour covers.

    bool operator==(const InstanceTransform&) const = default;
};

// Instances of one shape, drawn in one call. Each carries the index of its block in the table.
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
    [[nodiscard]] const InstanceTransform& transform(int instance) const { return instances_.at(instance).transform; }
    [[nodiscard]] int size() const { return static_cast<int>(instances_.size()); }

    // Keeps the first `count`.
    void truncate(int count);
    // Uploads, once, the range that has changed since the last refresh.
    void refresh();
    void draw() const;

private:
    struct Entry {
        InstanceTransform transform;
        int block_index = 0;
    };

    void mark_changed(int instance);

    GlObject vertex_array_ = GlObject::vertex_array();
    GlObject vertices_ = GlObject::buffer();
    GlObject instance_buffer_ = GlObject::buffer();
    int vertex_count_ = 0;
    std::vector<Entry> instances_;
    int drawn_count_ = 0;
    int capacity_ = 0;
    int first_changed_ = 0;
    int end_changed_ = 0;
};

}  // namespace mipwright
