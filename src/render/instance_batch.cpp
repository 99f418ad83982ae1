#include "render/instance_batch.h"

#include <algorithm>
#include <cstddef>

namespace mipwright {
namespace {

// The locations are those of grid.vert.
void describe_attribute(GLuint location, int components, GLenum type, GLsizei stride, std::size_t offset,
                        GLuint divisor) {
    const auto* start = reinterpret_cast<const void*>(offset);  // NOLINT(performance-no-int-to-ptr): OpenGL's way.
    if (type == GL_INT) {
        glVertexAttribIPointer(location, components, type, stride, start);
    } else {
        glVertexAttribPointer(location, components, type, GL_FALSE, stride, start);
    }
    glVertexAttribDivisor(location, divisor);
    glEnableVertexAttribArray(location);
}

}  // namespace

InstanceBatch::InstanceBatch(const Shape& shape) {
    const std::vector<ShapeCorner> vertices = corners_of(shape);
    vertex_count_ = static_cast<int>(vertices.size());
    glBindVertexArray(vertex_array_.name());

    glBindBuffer(GL_ARRAY_BUFFER, vertices_.name());
    glBufferData(GL_ARRAY_BUFFER, static_cast<GLsizeiptr>(vertices.size() * sizeof(ShapeCorner)), vertices.data(),
                 GL_STATIC_DRAW);
    describe_attribute(0, 3, GL_FLOAT, sizeof(ShapeCorner), offsetof(ShapeCorner, position), 0);
    describe_attribute(1, 3, GL_FLOAT, sizeof(ShapeCorner), offsetof(ShapeCorner, normal), 0);
    describe_attribute(2, 2, GL_FLOAT, sizeof(ShapeCorner), offsetof(ShapeCorner, uv), 0);
    describe_attribute(3, 1, GL_INT, sizeof(ShapeCorner), offsetof(ShapeCorner, face), 0);

    glBindBuffer(GL_ARRAY_BUFFER, instances_.name());
    describe_attribute(4, 3, GL_INT, sizeof(InstanceEntry), offsetof(InstanceEntry, transform.position), 1);
    describe_attribute(5, 1, GL_INT, sizeof(InstanceEntry), offsetof(InstanceEntry, transform.orientation), 1);
    describe_attribute(6, 1, GL_INT, sizeof(InstanceEntry), offsetof(InstanceEntry, transform.hidden_faces), 1);
    describe_attribute(7, 1, GL_INT, sizeof(InstanceEntry), offsetof(InstanceEntry, block_index), 1);
}

int InstanceBatch::add(const InstanceTransform& transform, int block_index) {
    set(size(), {transform, block_index});
    return size() - 1;
}

bool InstanceBatch::set_block_index(int instance, int block_index, Refresh when) {
    if (instance < 0 || instance >= size()) {
        return false;
    }
    set(instance, {instances_[instance].transform, block_index});
    if (when == Refresh::Now) {
        refresh();
    }
    return true;
}

int InstanceBatch::block_index(int instance) const {
    return instance >= 0 && instance < size() ? instances_[instance].block_index : -1;
}

void InstanceBatch::refresh() {
    instances_.upload();
    drawn_count_ = size();
}

void InstanceBatch::draw() const {
    glBindVertexArray(vertex_array_.name());
    glDrawArraysInstanced(GL_TRIANGLES, 0, vertex_count_, drawn_count_);
}

}  // namespace mipwright
