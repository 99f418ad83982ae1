#include "render/block_lookup.h"

namespace mipwright {

BlockLookup::BlockLookup() {
    for (const Shape& shape : all_shapes()) {
        faces_per_row_ = std::max(faces_per_row_, static_cast<int>(shape.faces.size()));
    }
}

// As grid.vert unpacks it.
void BlockLookup::write_row(int row, const TableBlock& block, int variant) {
    const std::vector<Face>& faces = block.appearance->variants[variant].faces;
    for (int index = 0; index < faces_per_row_; ++index) {
        const std::size_t used = std::min<std::size_t>(index, faces.size() - 1);
        const Face& face = faces[used];
        const int cell = block.cell_of(used, variant);
        const int options =
            face.tint.r | face.tint.g << 8 | face.tint.b << 16 | face.turns << 24 | (face.flip ? 1 << 26 : 0);
        faces_.set(row * faces_per_row_ + index, {cell, options, block.id, static_cast<int>(face.cell)});
        if (!table_->cells[cell].frames.empty()) {
            animated_.insert(cell);
        }
    }
}

void BlockLookup::set_table(const std::shared_ptr<const BlockTable>& table) {
    table_ = table;
    animated_.clear();
    for (int index = 0; index < std::ssize(table->cells); ++index) {
        const UvRect& uv = table->cells[index].uv;
        const int shown = table->frame_at(index, milliseconds_);
        uvs_.set(index, {uv.u_min, uv.v_min, uv.u_max, uv.v_max});
        shown_.set(index, {shown, table->cells[shown].layer});
    }
    for (const auto& [key, row] : rows_) {
        const std::optional<int> index = table->index_of(key.first);
        if (index && key.second < std::ssize(table->blocks[*index].appearance->variants)) {
            write_row(row, table->blocks[*index], key.second);
        }
    }
}

int BlockLookup::row_of(const TableBlock& block, int variant) {
    const auto [row, is_new] = rows_.try_emplace({block.id, variant}, static_cast<int>(rows_.size()));
    if (is_new) {
        write_row(row->second, block, variant);
    }
    return row->second;
}

bool BlockLookup::set_time(std::int64_t milliseconds) {
    milliseconds_ = milliseconds;
    bool changed = false;
    for (const int cell : animated_) {
        const int shown = table_->frame_at(cell, milliseconds);
        changed = changed || shown != shown_[cell].x;
        shown_.set(cell, {shown, table_->cells[shown].layer});
    }
    return changed;
}

void BlockLookup::bind(const Program& program, int first_unit) {
    int table = 0;
    const auto bind_next = [&](auto& buffer, GLenum format, const char* uniform) {
        buffer.upload();
        glActiveTexture(GL_TEXTURE0 + first_unit + table);
        glBindTexture(GL_TEXTURE_BUFFER, textures_.at(table).name());
        glTexBuffer(GL_TEXTURE_BUFFER, format, buffer.name());
        program.set(uniform, first_unit + table++);
    };
    bind_next(faces_, GL_RGBA32I, "u_faces");
    bind_next(shown_, GL_RG32I, "u_shown");
    bind_next(uvs_, GL_RGBA32F, "u_cell_uvs");
    glActiveTexture(GL_TEXTURE0);
    program.set("u_faces_per_row", faces_per_row_);
}

}  // namespace mipwright
