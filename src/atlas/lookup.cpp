#include "atlas/lookup.h"

#include <bit>
#include <cstring>

namespace mipwright {

const Face& LookupRow::face(int place) const {
    const std::vector<ShapePatch>& patches = look->shape->patches;
    return look
        ->faces[patches.empty() ? 0 : patches[std::min<std::size_t>(first_patch + place, patches.size() - 1)].face];
}

std::vector<LookupRow> lookup_rows(const BlockTable& table) {
    std::vector<LookupRow> rows;
    for (const TableBlock& block : table.blocks) {
        for (const TableLook& look : block.looks) {
            for (int row = 0; row < lookup_rows_of(*look.variant->shape); ++row) {
                rows.push_back({&block, look.variant, row * patches_per_row});
            }
        }
    }
    return rows;
}

Image lookup_texels(const BlockTable& table, std::span<const LookupRow> rows) {
    constexpr int width = 1024;
    constexpr int option_span = 8;
    constexpr std::size_t row_length = patches_per_row;
    const auto texel_of_cell = [&](std::size_t cell) { return rows.size() * row_length + 2 * cell; };
    const std::size_t first_frame = texel_of_cell(table.cells.size());
    // Past this, a float no longer holds a cell's place together with a face's options.
    if (first_frame > (1 << 24) / option_span) {
        throw InputError({}, "there are too many blocks, states and variants for the lookup texture",
                         "split the project");
    }

    std::vector<glm::vec4> texels;
    texels.reserve(first_frame);
    for (const LookupRow& row : rows) {
        const TableBlock* block = row.block;
        for (int place = 0; block != nullptr && place < patches_per_row; ++place) {
            const Face& face = row.face(place);
            const auto entry = static_cast<float>(texel_of_cell(block->index_of(face.cell)) * option_span +
                                                  (face.flip ? 4 : 0) + face.turns);
            texels.emplace_back(linear_rgb_of(face.tint), is_cut_out(block->alpha_mode) ? -entry : entry);
        }
        texels.resize(texels.size() + (block == nullptr ? row_length : 0));
    }
    std::vector<glm::vec4> frames;
    for (const TableCell& cell : table.cells) {
        const std::size_t start = first_frame + frames.size();
        double seconds = 0;
        for (const TableFrame& frame : cell.frames) {
            seconds += frame.milliseconds / 1000.0;
            frames.emplace_back(texel_of_cell(frame.cell), seconds, 0, 0);
        }
        texels.emplace_back(cell.uv.u_min, cell.uv.v_min, cell.uv.u_max, cell.uv.v_max);
        texels.emplace_back(static_cast<float>(cell.layer) + seamless_flags(cell.edges), cell.frames.size(), start,
                            seconds);
    }
    texels.insert(texels.end(), frames.begin(), frames.end());

    Image image({width, static_cast<int>(std::bit_ceil(texels.size() / width + 1))}, PixelFormat::Rgba32f);
    std::memcpy(image.writable_bytes().data(), texels.data(), texels.size() * sizeof(glm::vec4));
    return image;
}

}  // namespace mipwright
