#pragma once

#include "atlas/lookup.h"
#include "render/mirrored_buffer.h"

#include <map>

namespace mipwright {

// The lookup texture of the blocks in the grid. Each variant of a block has a row, which it keeps whatever happens to
// the others, so instances need no change.
class BlockLookup {
public:
    void set_table(const std::shared_ptr<const BlockTable>& table);
    // Makes the row if it is new.
    [[nodiscard]] int row_of(const TableBlock& block, int variant);
    // Returns whether a face now shows another frame.
    bool set_time(std::int64_t milliseconds);
    [[nodiscard]] bool is_animated() const { return !animated_.empty(); }

    // Takes two texture units, from `first_unit` on.
    void bind(const Program& program, int first_unit);

private:
    void note_faces(int row, const LookupRow& source);
    void upload_texels();

    std::shared_ptr<const BlockTable> table_;
    std::map<std::pair<BlockId, int>, int> row_numbers_;
    std::vector<LookupRow> rows_;
    std::set<int> animated_;  // The cells in rows that have frames.
    std::int64_t milliseconds_ = 0;
    Image uploaded_;
    bool is_stale_ = true;
    MirroredBuffer<glm::ivec2> face_ids_;  // Each face's block and cell, for highlights.
    GlObject texels_ = GlObject::texture();
    GlObject face_ids_texture_ = GlObject::texture();
};

}  // namespace mipwright
