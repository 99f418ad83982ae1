#include "thumbnails.h"

#include "base/camera.h"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

namespace mipwright {
namespace {

const GpuTexture* page_texture(Frame& frame, int page) {
    return frame.gpu.get(frame.results.table()->pages[page].texture, GpuTexture::Reading::Codes);
}

ImVec2 uv_in(const UvRect& cell, glm::vec2 share) {
    return im(glm::mix(glm::vec2(cell.u_min, cell.v_min), glm::vec2(cell.u_max, cell.v_max), share));
}

}  // namespace

void draw_cell_thumbnail(Frame& frame, int cell_index, glm::vec2 corner, float side) {
    const TableCell& cell = frame.results.table()->cells[cell_index];
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddRectFilled(im(corner), im(corner + side), colour::canvas);
    if (const GpuTexture* page = page_texture(frame, cell.page)) {
        list.AddImage(texture_id(page->name()), im(corner), im(corner + side), uv_in(cell.uv, {0, 0}),
                      uv_in(cell.uv, {1, 1}));
    }
}

void draw_block_thumbnail(Frame& frame, const TableBlock& block, glm::vec2 corner, float side) {
    const GpuTexture* page = page_texture(frame, block.page);
    if (page == nullptr) {
        return;
    }
    // From the north-west, so that a block shows its front.
    constexpr Camera view{.yaw_degrees = -135, .pitch_degrees = 30};
    constexpr float scale = 0.62F;
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.PushTextureID(texture_id(page->name()));
    for (std::size_t index = 0; index < block.faces.size(); ++index) {
        const ShapeFace& face = block.shape->faces[index];
        for (std::size_t first = 0; first < face.indices.size(); first += 3) {
            const glm::vec3 normal = face.normal(first);
            if (glm::dot(normal, view.forward()) >= 0) {
                continue;
            }
            const float shade = glm::dot(normal * normal, glm::vec3(0.68F, 1, 0.85F));
            list.PrimReserve(3, 3);
            for (const int vertex : std::span(face.indices).subspan(first, 3)) {
                const glm::vec2 flat(glm::dot(face.positions[vertex], view.right()),
                                     -glm::dot(face.positions[vertex], view.up()));
                list.PrimVtx(im(corner + side * (0.5F + flat * scale)),
                             uv_in(frame.results.table()->cells[block.faces[index]].uv, face.uvs[vertex]),
                             ImColor(shade, shade, shade));
            }
        }
    }
    list.PopTextureID();
}

}  // namespace mipwright
