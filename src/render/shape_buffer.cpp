#include "render/shape_buffer.h"

#include "atlas/standing.h"

namespace mipwright {

const std::vector<ShapeBuffer::Chunk>& ShapeBuffer::chunks_of(const Shape& shape) {
    const auto [known, is_new] = chunks_.try_emplace(shape.name);
    std::vector<ShapeCorner> corners = is_new ? corners_of(shape) : std::vector<ShapeCorner>();
    for (std::size_t index = 0; index < corners.size() || index % corners_in_a_chunk != 0; ++index) {
        if (index % corners_in_a_chunk == 0) {
            known->second.push_back({corner_count()});
        }
        // The last corner fills the chunk with triangles that have no area. grid.vert reads these two texels.
        const ShapeCorner& corner = corners[std::min(index, corners.size() - 1)];
        known->second.back().patches |= 1 << std::min(corner.patch, most_hidden_patches);
        texels_.set(texels_.size(),
                    {corner.position, std::copysign(static_cast<float>(corner.patch + 1), corner.normal.z)});
        texels_.set(texels_.size(), {corner.uv, corner.normal.x, corner.normal.y});
    }
    return known->second;
}

void ShapeBuffer::bind(const Program& program, int unit) {
    texels_.upload();
    glActiveTexture(GL_TEXTURE0 + unit);
    glBindTexture(GL_TEXTURE_BUFFER, texture_.name());
    glTexBuffer(GL_TEXTURE_BUFFER, GL_RGBA32F, texels_.name());
    glActiveTexture(GL_TEXTURE0);
    program.set("u_corners", unit);
}

}  // namespace mipwright
