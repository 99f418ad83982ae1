#pragma once

#include "blocks/shapes.h"
#include "render/mirrored_buffer.h"

#include <unordered_map>

namespace mipwright {

// Every shape's triangles on the GPU, in chunks of one size. An instance names its chunk, so one call draws any shapes.
class ShapeBuffer {
public:
    // As many as a cube has.
    static constexpr int corners_in_a_chunk = 36;

    struct Chunk {
        int first_corner = 0;
        int patches = 0;  // A bit for each that it has a part of.
    };

    // Adds the shape if it is new.
    [[nodiscard]] const std::vector<Chunk>& chunks_of(const Shape& shape);
    [[nodiscard]] int corner_count() const { return texels_.size() / 2; }
    void bind(const Program& program, int unit);

private:
    std::unordered_map<std::string, std::vector<Chunk>> chunks_;
    MirroredBuffer<glm::vec4> texels_;
    GlObject texture_ = GlObject::texture();
};

}  // namespace mipwright
