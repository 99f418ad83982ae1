#include "render/block_lookup.h"

namespace mipwright {

void BlockLookup::fill_rows(int first_row, const TableBlock& block, const Variant& look) {
    for (int row = first_row; row < first_row + lookup_rows_of(*look.shape); ++row) {
        rows_[row] = {&block, &look, (row - first_row) * patches_per_row};
        for (int place = 0; place < patches_per_row; ++place) {
            const Face& face = rows_[row].face(place);
            face_ids_.set(row * patches_per_row + place,
                          {block.id, 2 * static_cast<int>(face.cell) + (face.shaded ? 1 : 0)});
            if (const int cell = block.index_of(face.cell); !table_->cells[cell].frames.empty()) {
                animated_.insert(cell);
            }
        }
    }
    is_stale_ = true;
}

void BlockLookup::set_table(const std::shared_ptr<const BlockTable>& table) {
    table_ = table;
    animated_.clear();
    is_stale_ = true;
    rows_.assign(rows_.size(), {});
    for (const auto& [key, row] : row_numbers_) {
        const auto& [id, look, count] = key;
        const std::optional<int> index = table->index_of(id);
        const TableBlock* block = index ? &table->blocks[*index] : nullptr;
        if (block != nullptr && look < std::ssize(block->looks) &&
            lookup_rows_of(*block->looks[look].variant->shape) == count) {
            fill_rows(row, *block, *block->looks[look].variant);
        }
    }
}

int BlockLookup::row_of(const TableBlock& block, int look) {
    const Variant& variant = *block.looks[look].variant;
    const int count = lookup_rows_of(*variant.shape);
    const auto [row, is_new] = row_numbers_.try_emplace({block.id, look, count}, static_cast<int>(rows_.size()));
    if (is_new) {
        rows_.resize(rows_.size() + count);
        fill_rows(row->second, block, variant);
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
    // In the middle of the millisecond, so that rounding does not choose the frame.
    program.set("u_seconds", (static_cast<float>(milliseconds_) + 0.5F) / 1000);
}

}  // namespace mipwright
