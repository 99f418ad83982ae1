#pragma once

#include "atlas/bake.h"
#include "blocks/orientation.h"
#include "sampling/sampler.h"

namespace mipwright {

// From the top left.
struct UvRect {
    double u_min = 0;
    double v_min = 0;
    double u_max = 0;
    double v_max = 0;

    [[nodiscard]] UvRect from(UvOrigin origin) const {
        return origin == UvOrigin::TopLeft ? *this : UvRect{u_min, 1 - v_max, u_max, 1 - v_min};
    }
};

struct TablePage : BakedPage {
    int safe_levels = 0;
};

struct TableFrame {
    int cell = 0;  // An index into the table's cells.
    int milliseconds = 0;
};

struct TableCell {
    CellId id{};
    std::string name;
    int page = 0;
    int layer = 0;
    Rect rect;
    UvRect uv;  // After the inset.
    bool missing = false;
    Edges edges;
    std::vector<TableFrame> frames;
};

struct TableBlock {
    BlockId id = 0;
    std::string name;
    Shared<Appearance> appearance;
    std::vector<int> cells;  // For each variant, the index of each face's cell.
    int first_row = 0;       // Its first variant's, in an export's lookup texture.
    int page = 0;
    AlphaMode alpha_mode = AlphaMode::Opaque;
    bool missing = false;

    [[nodiscard]] const Shape& shape() const { return *appearance->shape; }
    // Whether it hides the faces that touch it. Inside a body of water none show.
    [[nodiscard]] bool hides(const TableBlock& other) const {
        return shape().fills_its_place() &&
               (alpha_mode == AlphaMode::Opaque || (id == other.id && alpha_mode == AlphaMode::Blend));
    }
    // A bit for each face that a neighbour hides. `neighbour_at` gives the block one step away, or null.
    template <typename NeighbourAt>
    [[nodiscard]] int hidden_faces(int orientation, const NeighbourAt& neighbour_at) const {
        // Engines carry the bits in a float. Later faces are always drawn, which costs time but looks the same.
        constexpr std::size_t most_bits = 24;
        int hidden = 0;
        for (std::size_t face = 0; face < std::min(shape().faces.size(), most_bits); ++face) {
            if (const std::optional<glm::ivec3> side = shape().faces[face].covers) {
                const TableBlock* other =
                    neighbour_at(orientation == 0 ? *side : glm::ivec3(rotation_of(orientation) * glm::vec3(*side)));
                hidden |= other != nullptr && other->hides(*this) ? 1 << face : 0;
            }
        }
        return hidden;
    }
    [[nodiscard]] int cell_of(std::size_t face, std::size_t variant = 0) const {
        return cells.at(variant * shape().faces.size() + face);
    }
};

// What an engine needs to draw the blocks. The preview draws from it too.
struct BlockTable {
    Sampler sampler;        // That of our shaders.
    Sampler plain_sampler;  // For a game without them.
    bool array = false;
    bool holds_normals = false;  // In place of colour.
    Wrap wrap = Wrap::Clamp;     // How the pages are to be read.
    std::vector<TablePage> pages;
    std::vector<TableCell> cells;  // They follow the layout's: those in order of ID, then the copies.
    std::size_t distinct_cells = 0;
    std::vector<TableBlock> blocks;  // In order of ID.
    Diagnostics warnings;

    [[nodiscard]] std::optional<int> index_of(CellId id) const;
    [[nodiscard]] std::optional<int> index_of(BlockId id) const;
    // The cell that an animated one shows at that time.
    [[nodiscard]] int frame_at(int cell, std::int64_t milliseconds) const;
};

// Touches no texels, so it is quick enough to follow every edit. Where the atlas is older than the project, its first
// cell stands in for those that it lacks.
[[nodiscard]] BlockTable make_block_table(const Project& project, const BakedAtlas& atlas);

}  // namespace mipwright
