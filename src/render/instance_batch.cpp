#include "render/instance_batch.h"

#include <algorithm>
#include <cstddef>

namespace mipwright {
namespace {

struct Vertex {
    glm::vec3 position;
    glm::vec3 normal;
    glm::vec2 uv;
    int face;
};

std::vector<Vertex> vertices_of(const Shape& shape) {
    std::vector<Vertex> vertices;
    for (int index = 0; index < std::ssize(shape.faces); ++index) {
        const ShapeFace& face = shape.faces[index];
        for (std::size_t corner = 0; corner < face.indices.size(); ++corner) {
            const int vertex = face.indices[corner];
            vertices.push_back({face.positions[vertex], face.normal(corner / 3 * 3), face.uvs[vertex], index});
        }
    }
    return vertices;
}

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
    const std::vector<Vertex> vertices = vertices_of(shape);
    vertex_count_ = static_cast<int>(vertices.size());
    glBindVertexArray(vertex_array_.name());

    glBindBuffer(GL_ARRAY_BUFFER, vertices_.name());
    glBufferData(GL_ARRAY_BUFFER, static_cast<GLsizeiptr>(vertices.size() * sizeof(Vertex)), vertices.data(),
                 GL_STATIC_DRAW);
    describe_attribute(0, 3, GL_FLOAT, sizeof(Vertex), offsetof(Vertex, position), 0);
    describe_attribute(1, 3, GL_FLOAT, sizeof(Vertex), offsetof(Vertex, normal), 0);
    describe_attribute(2, 2, GL_FLOAT, sizeof(Vertex), offsetof(Vertex, uv), 0);
    describe_attribute(3, 1, GL_INT, sizeof(Vertex), offsetof(Vertex, face), 0);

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
