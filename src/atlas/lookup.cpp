// The layout is that which templates/blocks.glsl and blocks.hlsl read.

#include "export_job.h"

#include <cstring>

namespace mipwright {

void add_lookup(ExportJob& job) {
    constexpr int width = 1024;
    constexpr int faces_in_a_row = 6;
    constexpr int option_span = 8;
    const BlockTable& table = job.table;
    int rows = 0;
    for (const TableBlock& block : table.blocks) {
        job.first_rows.push_back(rows);
        rows += static_cast<int>(block.appearance->variants.size());
    }
    const auto texel_of_cell = [&](int cell) { return rows * faces_in_a_row + 2 * cell; };
    const int first_frame = texel_of_cell(static_cast<int>(table.cells.size()));
    // Past this, a float no longer holds a cell's place together with a face's options.
    if (first_frame > (1 << 24) / option_span) {
        throw InputError({}, "there are too many blocks and variants for the lookup texture", "split the project");
    }

    std::vector<glm::vec4> texels;
    for (const TableBlock& block : table.blocks) {
        for (std::size_t variant = 0; variant < block.appearance->variants.size(); ++variant) {
            const std::vector<Face>& faces = block.appearance->variants[variant].faces;
            for (std::size_t slot = 0; slot < faces_in_a_row; ++slot) {
                const std::size_t index = std::min(slot, faces.size() - 1);
                const Face& face = faces[index];
                texels.emplace_back(linear_rgb_of(face.tint),
                                    texel_of_cell(block.cell_of(index, variant)) * option_span + (face.flip ? 4 : 0) +
                                        face.turns);
            }
        }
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
        texels.emplace_back(cell.layer, cell.frames.size(), start, seconds);
    }
    texels.insert(texels.end(), frames.begin(), frames.end());

    Image image({width, static_cast<int>(std::bit_ceil(texels.size() / width + 1))}, PixelFormat::Rgba32f);
    std::memcpy(image.writable_bytes().data(), texels.data(), texels.size() * sizeof(glm::vec4));
    job.add_texture(job.texture_name("lookup"), TextureLayers::of(Texture::of(image, ColourSpace::Linear)));
}

}  // namespace mipwright
