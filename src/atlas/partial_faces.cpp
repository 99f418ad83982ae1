#include "atlas/partial_faces.h"

#include "image/float_rows.h"

#include <algorithm>

namespace mipwright {
namespace {

using TexelBounds = std::array<int, 4>;  // Left, top, right and bottom.

// The mean of any rectangle of a cell, with colour weighted by alpha.
class RectMeans {
public:
    explicit RectMeans(const ImageView& cell)
        : size(cell.size), sums_(static_cast<std::size_t>(size.width + 1) * (size.height + 1), glm::uvec4(0)) {
        const Image codes = converted(cell, PixelFormat::Rgba8);
        for (int y = 0; y < size.height; ++y) {
            for (int x = 0; x < size.width; ++x) {
                const auto [red, green, blue, alpha] = codes.view().texel(x, y);
                sums_[at(x + 1, y + 1)] = glm::uvec4(glm::ivec3(red, green, blue) * alpha / 255, alpha) +
                                          sums_[at(x, y + 1)] + sums_[at(x + 1, y)] - sums_[at(x, y)];
            }
        }
    }

    [[nodiscard]] glm::dvec4 between(glm::ivec2 low, glm::ivec2 high) const {
        const glm::uvec4 sum =
            sums_[at(high.x, high.y)] + sums_[at(low.x, low.y)] - sums_[at(low.x, high.y)] - sums_[at(high.x, low.y)];
        return glm::dvec4(sum) / static_cast<double>((high.x - low.x) * (high.y - low.y));
    }

    Size size;

private:
    [[nodiscard]] std::size_t at(int x, int y) const { return static_cast<std::size_t>(y) * (size.width + 1) + x; }

    std::vector<glm::uvec4> sums_;
};

// The first level with a texel that the rest of the cell has changed by a few 8-bit steps. 0 if none has.
int first_mixed_level(const RectMeans& cell, const TexelBounds& part) {
    constexpr double visible_steps = 4;
    const glm::ivec2 low(part[0], part[1]);
    const glm::ivec2 high(part[2], part[3]);
    const glm::ivec2 size(cell.size.width, cell.size.height);
    for (int level = 1; level < full_level_count(cell.size); ++level) {
        const int side = 1 << level;
        for (int y = low.y / side * side; y < high.y; y += side) {
            for (int x = low.x / side * side; x < high.x; x += side) {
                const glm::ivec2 corner(x, y);
                const glm::dvec4 change = cell.between(corner, glm::min(corner + side, size)) -
                                          cell.between(glm::max(corner, low), glm::min(corner + side, high));
                if (glm::any(glm::greaterThanEqual(glm::abs(change), glm::dvec4(visible_steps)))) {
                    return level;
                }
            }
        }
    }
    return 0;
}

TexelBounds texels_under(std::span<const glm::vec2> uvs, const Face& face, Size cell) {
    constexpr float tolerance = 1e-3F;
    const glm::vec2 size(cell.width, cell.height);
    glm::vec2 low = size;
    glm::vec2 high(0);
    for (const glm::vec2 uv : uvs) {
        low = glm::min(low, face.cell_point(uv) * size);
        high = glm::max(high, face.cell_point(uv) * size);
    }
    const glm::ivec2 first(glm::clamp(glm::floor(low + tolerance), glm::vec2(0), size - 1.0F));
    const glm::ivec2 end(glm::clamp(glm::ceil(high - tolerance), glm::vec2(first + 1), size));
    return {first.x, first.y, end.x, end.y};
}

// For each cell and part of it, the blocks and faces that show it.
using PartUsers = std::map<int, std::map<TexelBounds, std::set<std::pair<const TableBlock*, std::string_view>>>>;

// A box's side has a part of its own. A mesh's triangles join, so they are taken together.
void note_parts(const TableBlock& block, const Variant& look, const BlockTable& table, PartUsers& users) {
    const bool has_meshes =
        std::ranges::any_of(look.shape->parts, [](const ShapePart& part) { return !part.model->meshes.empty(); });
    for (const ShapePatch& patch : look.shape->patches) {
        const Face& face = look.faces[patch.face];
        const int cell = block.index_of(face.cell);
        const Size size = table.cells[cell].rect.size();
        const std::size_t count = has_meshes ? patch.uvs.size() : 4;
        for (std::size_t first = 0; first < patch.uvs.size(); first += count) {
            const TexelBounds part = texels_under(std::span(patch.uvs).subspan(first, count), face, size);
            if (part != TexelBounds{0, 0, size.width, size.height} && !table.cells[cell].missing &&
                patch.normal(first / 4 * 6) != glm::vec3(0)) {
                users[cell][part].emplace(&block, look.shape->faces[patch.face].name);
            }
        }
    }
}

}  // namespace

std::vector<PartialFace> bleeding_faces(const BlockTable& table, Progress& progress) {
    PartUsers users;
    for (const TableBlock& block : table.blocks) {
        for (const TableLook& look : block.looks) {
            note_parts(block, *look.variant, table, users);
        }
    }
    std::map<int, Image> pages;
    std::map<std::pair<BlockId, std::string_view>, PartialFace> earliest;
    progress.begin("looking at parts of cells", users.size());
    for (const auto& [index, parts] : users) {
        const TableCell& cell = table.cells[index];
        if (!pages.contains(cell.page)) {
            pages = {{cell.page, table.pages[cell.page].colour.picture()}};
        }
        const RectMeans means(pages[cell.page].view().region(cell.rect));
        for (const auto& [part, faces] : parts) {
            const int level = first_mixed_level(means, part);
            for (auto user = faces.begin(); level > 0 && user != faces.end(); ++user) {
                PartialFace& known = earliest[{user->first->id, user->second}];
                if (known.first_level == 0 || level < known.first_level) {
                    known = {user->first->name,
                             std::string(user->second),
                             cell.name,
                             {part[0], part[1], part[2] - part[0], part[3] - part[1]},
                             level};
                }
            }
        }
        progress.advance();
    }
    std::vector<PartialFace> found;
    std::ranges::transform(earliest, std::back_inserter(found), [](const auto& entry) { return entry.second; });
    std::ranges::stable_sort(found, {}, &PartialFace::first_level);
    return found;
}

}  // namespace mipwright
