#include "panels/thumbnails.h"

#include "base/camera.h"
#include "widgets/theme.h"

#include <algorithm>

namespace mipwright {
namespace {

// Both dark and light tiles stand out on it.
constexpr ImU32 backdrop = IM_COL32(84, 91, 106, 255);

// Draws triangles with the cells of one page.
class CellPainter {
public:
    CellPainter(Frame& frame, int page)
        : table_(*frame.results.table()), page_size_(table_.pages[page].colour.flat().size()),
          texture_(frame.gpu.get(table_.pages[page].colour.flat(), GpuTexture::Reading::Codes)) {}

    void triangle(int cell, const Face& face, float shade, std::array<glm::vec2, 3> corners,
                  std::array<glm::vec2, 3> on_face) const {
        if (texture_ == nullptr) {
            return;
        }
        const Rect rect = table_.cells[cell].rect;
        const glm::vec2 page(page_size_.width, page_size_.height);
        const glm::vec3 ink = glm::vec3(face.tint) / 255.0F * shade;
        ImDrawList& list = *ImGui::GetWindowDrawList();
        list.PushTextureID(texture_id(texture_->name()));
        list.PrimReserve(3, 3);
        for (std::size_t index = 0; index < corners.size(); ++index) {
            const glm::vec2 texel =
                glm::vec2(rect.x, rect.y) +
                glm::clamp(face.cell_point(on_face.at(index)), 0.0F, 1.0F) * glm::vec2(rect.width, rect.height);
            list.PrimVtx(im(corners.at(index)), im(texel / page), ImColor(ink.r, ink.g, ink.b));
        }
        list.PopTextureID();
    }

private:
    const BlockTable& table_;
    Size page_size_;
    const GpuTexture* texture_;
};

}  // namespace

void draw_cell_thumbnail(Frame& frame, const Face& face, glm::vec2 corner, float side) {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddRectFilled(im(corner), im(corner + side), backdrop);
    for (const float start : {0.0F, side / 2}) {
        list.AddRectFilled(im(corner + start), im(corner + start + side / 2), IM_COL32(104, 111, 126, 255));
    }
    const std::optional<int> cell = frame.results.table()->index_of(face.cell);
    if (!cell) {
        return;
    }
    const CellPainter painter(frame, frame.results.table()->cells[*cell].page);
    for (const glm::vec2 third : {glm::vec2(1, 0), glm::vec2(0, 1)}) {
        painter.triangle(*cell, face, 1, {corner, corner + side, corner + third * side}, {{{0, 0}, {1, 1}, third}});
    }
}

void draw_block_thumbnail(Frame& frame, const TableBlock& block, glm::vec2 corner, float side) {
    // From the north-west, so that a block shows its front. A little off the diagonal, so that both planes of a plant
    // do.
    constexpr Camera view{.yaw_degrees = -142, .pitch_degrees = 30};
    ImGui::GetWindowDrawList()->AddRectFilled(im(corner), im(corner + side), colour::with_alpha(backdrop, 170), 4);
    const Variant& look = block.appearance->look();
    const float scale = 0.62F / std::max(look.shape->radius / 0.87F, 1.0F);
    const glm::vec3 forward = view.forward();
    const glm::mat2x3 to_screen(view.right(), -view.up());
    const std::vector<ShapePatch>& faces = look.shape->patches;

    std::vector<std::tuple<float, int, std::size_t>> seen;
    for (int index = 0; index < std::ssize(faces); ++index) {
        const ShapePatch& face = faces[index];
        for (std::size_t first = 0; first < face.indices.size(); first += 3) {
            const auto depth = [&](std::size_t at) {
                return glm::dot(face.positions[face.indices[first + at]], forward);
            };
            if (glm::dot(face.normal(first), forward) < 0) {
                seen.emplace_back(-depth(0) - depth(1) - depth(2), index, first);
            }
        }
    }
    // The nearest triangles of a large mesh are enough for so small a picture.
    constexpr std::size_t most_triangles_drawn = 1500;
    std::ranges::sort(seen);
    seen.erase(seen.begin(), seen.end() - static_cast<std::ptrdiff_t>(std::min(seen.size(), most_triangles_drawn)));
    const CellPainter painter(frame, block.page);
    for (const auto& [nearness, index, first] : seen) {
        const ShapePatch& face = faces[index];
        std::array<glm::vec2, 3> corners{};
        std::array<glm::vec2, 3> on_face{};
        for (std::size_t at = 0; at < corners.size(); ++at) {
            corners.at(at) = corner + side * (0.5F + face.positions[face.indices[first + at]] * to_screen * scale);
            on_face.at(at) = face.uvs[face.indices[first + at]];
        }
        const glm::vec3 normal = face.normal(first);
        const Face& shown = look.faces[face.face];
        painter.triangle(block.index_of(shown.cell), shown,
                         shown.shaded ? glm::dot(normal * normal, glm::vec3(0.68F, 1, 0.85F)) : 1, corners, on_face);
    }
}

}  // namespace mipwright
