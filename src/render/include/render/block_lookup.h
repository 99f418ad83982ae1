#pragma once

#include "atlas/block_table.h"
#include "render/mirrored_buffer.h"

#include <map>

namespace mipwright {

// The tables in which the vertex shader finds each face's cell. Each variant of a block has a row, which it keeps
// whatever happens to the others, so instances need no change.
class BlockLookup {
public:
    BlockLookup();

    void set_table(const std::shared_ptr<const BlockTable>& table);
    // Makes the row if it is new.
    [[nodiscard]] int row_of(const TableBlock& block, int variant);
    // Returns whether a face now shows another frame.
    bool set_time(std::int64_t milliseconds);
    [[nodiscard]] bool is_animated() const { return !animated_.empty(); }

    // Takes three texture units, from `first_unit` on.
    void bind(const Program& program, int first_unit);

private:
    void write_row(int row, const TableBlock& block, int variant);

    std::shared_ptr<const BlockTable> table_;
    int faces_per_row_ = 0;
    std::map<std::pair<BlockId, int>, int> rows_;
    std::set<int> animated_;  // The cells in rows that have frames.
    std::int64_t milliseconds_ = 0;
    MirroredBuffer<glm::ivec4> faces_;
    MirroredBuffer<glm::ivec2> shown_;  // For each cell, the one that it shows now, and that one's layer.
    MirroredBuffer<glm::vec4> uvs_;
    std::array<GlObject, 3> textures_{GlObject::texture(), GlObject::texture(), GlObject::texture()};
};

}  // namespace mipwright
