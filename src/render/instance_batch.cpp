#include "render/instance_batch.h"

#include <algorithm>
#include <cstddef>
#include <numeric>

namespace mipwright {
namespace {

constexpr int every_face = -1;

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

    glBindBuffer(GL_ARRAY_BUFFER, buffer_.name());
    describe_attribute(4, 3, GL_INT, sizeof(InstanceEntry), offsetof(InstanceEntry, position), 1);
    describe_attribute(5, 1, GL_INT, sizeof(InstanceEntry), offsetof(InstanceEntry, orientation), 1);
    describe_attribute(6, 1, GL_INT, sizeof(InstanceEntry), offsetof(InstanceEntry, hidden_faces), 1);
    describe_attribute(7, 1, GL_INT, sizeof(InstanceEntry), offsetof(InstanceEntry, lookup_row), 1);
}

int InstanceBatch::take_slot() {
    if (free_slots_.empty()) {
        entries_.push_back({.hidden_faces = every_face});
        changed_slots_.push_back(static_cast<int>(entries_.size()) - 1);
        return changed_slots_.back();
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

void InstanceBatch::release(int slot) {
    set(slot, {entries_[slot].position, 0, every_face});
    free_slots_.push_back(slot);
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
    glDrawArraysInstanced(GL_TRIANGLES, 0, vertex_count_, buffer_.size());
}

}  // namespace mipwright
