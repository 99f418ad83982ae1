#include "render/block_lookup.h"

namespace mipwright {

void BlockLookup::note_faces(int row, const LookupRow& source) {
    const int row_length = faces_per_lookup_row();
    const std::vector<Face>& faces = source.block->appearance->variants[source.variant].faces;
    for (int slot = 0; slot < row_length; ++slot) {
        const std::size_t face = std::min<std::size_t>(slot, faces.size() - 1);
        face_ids_.set(row * row_length + slot, {source.block->id, static_cast<int>(faces[face].cell)});
        if (const int cell = source.block->cell_of(face, source.variant); !table_->cells[cell].frames.empty()) {
            animated_.insert(cell);
        }
    }
}

void BlockLookup::set_table(const std::shared_ptr<const BlockTable>& table) {
    table_ = table;
    animated_.clear();
    is_stale_ = true;
    for (const auto& [key, row] : row_numbers_) {
        const std::optional<int> index = table->index_of(key.first);
        rows_[row] = {};
        if (index && key.second < std::ssize(table->blocks[*index].appearance->variants)) {
            rows_[row] = {&table->blocks[*index], key.second};
            note_faces(row, rows_[row]);
        }
    }
}

int BlockLookup::row_of(const TableBlock& block, int variant) {
    const auto [row, is_new] = row_numbers_.try_emplace({block.id, variant}, static_cast<int>(rows_.size()));
    if (is_new) {
        note_faces(row->second, rows_.emplace_back(LookupRow{&block, variant}));
        is_stale_ = true;
    }
    return row->second;
}

bool BlockLookup::set_time(std::int64_t milliseconds) {
    // The shader counts seconds in a float, which tells milliseconds apart for about this long.
    constexpr std::int64_t an_hour = 3'600'000;
    const std::int64_t before = std::exchange(milliseconds_, milliseconds % an_hour);
    return std::ranges::any_of(
        animated_, [&](int cell) { return table_->frame_at(cell, before) != table_->frame_at(cell, milliseconds_); });
}

// Only the rows of texels that differ are sent.
void BlockLookup::upload_texels() {
    const Image texels = lookup_texels(*table_, rows_);
    const Size size = texels.size();
    if (size != uploaded_.size()) {
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
        glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA32F, size.width, size.height, 0, GL_RGBA, GL_FLOAT, nullptr);
    }
    for (int y = 0; y < size.height; ++y) {
        const ByteSpan row = texels.view().row(y);
        if (size != uploaded_.size() || !std::ranges::equal(row, uploaded_.view().row(y))) {
            glTexSubImage2D(GL_TEXTURE_2D, 0, 0, y, size.width, 1, GL_RGBA, GL_FLOAT, row.data());
        }
    }
    uploaded_ = texels;
}

void BlockLookup::bind(const Program& program, int first_unit) {
    glActiveTexture(GL_TEXTURE0 + first_unit);
    glBindTexture(GL_TEXTURE_2D, texels_.name());
    if (std::exchange(is_stale_, false)) {
        upload_texels();
    }
    face_ids_.upload();
    glActiveTexture(GL_TEXTURE0 + first_unit + 1);
    glBindTexture(GL_TEXTURE_BUFFER, face_ids_texture_.name());
    glTexBuffer(GL_TEXTURE_BUFFER, GL_RG32I, face_ids_.name());
    glActiveTexture(GL_TEXTURE0);
    program.set("u_lookup", first_unit);
    program.set("u_face_ids", first_unit + 1);
    program.set("u_faces_per_row", faces_per_lookup_row());
    // In the middle of the millisecond, so that rounding does not choose the frame.
    program.set("u_seconds", (static_cast<float>(milliseconds_) + 0.5F) / 1000);
}

}  // namespace mipwright
