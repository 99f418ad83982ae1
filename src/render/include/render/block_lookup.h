#pragma once

#include "atlas/lookup.h"
#include "render/mirrored_buffer.h"

#include <map>

namespace mipwright {

// The lookup texture of the blocks in the grid. Each look of a block has rows, which it keeps whatever happens to
// the others, so instances need no change.
class BlockLookup {
public:
    void set_table(const std::shared_ptr<const BlockTable>& table);
    // The first of the look's rows, which are made if they are new.
    [[nodiscard]] int row_of(const TableBlock& block, int look);
    // Returns whether a face now shows another frame.
    bool set_time(std::int64_t milliseconds);
    [[nodiscard]] bool is_animated() const { return !animated_.empty(); }

    // Takes two texture units, from `first_unit` on.
    void bind(const Program& program, int first_unit);

private:
    void fill_rows(int first_row, const TableBlock& block, const Variant& look);
    void upload_texels();

    std::shared_ptr<const BlockTable> table_;
    std::map<std::tuple<BlockId, int, int>, int> row_numbers_;  // By block, look and number of rows.
    std::vector<LookupRow> rows_;
    std::set<int> animated_;  // The cells in rows that have frames.
    std::int64_t milliseconds_ = 0;
    Image uploaded_;
    bool is_stale_ = true;
    MirroredBuffer<glm::ivec2> face_ids_;  // For highlights and shading: see grid.vert.
    GlObject texels_ = GlObject::texture();
    GlObject face_ids_texture_ = GlObject::texture();
};

}  // namespace mipwright
