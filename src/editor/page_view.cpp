#include "page_view.h"

#include <fmt/core.h>
#include <glm/common.hpp>

#include <algorithm>

namespace mipwright {
namespace {

// The part of the page that holds anything.
glm::vec2 used_extent(const BakedAtlas& atlas) {
    glm::vec2 extent(1);
    for (const Placement& cell : atlas.layout.cells) {
        extent = glm::max(extent, glm::vec2(cell.slot.right(), cell.slot.bottom()));
    }
    return extent;
}

}  // namespace

void PageView::draw_outlines(const Frame& frame, const AtlasState& state, const Viewport& view) const {
    const BlockTable& table = *frame.results.table();
    const Block* selected = frame.selection.block ? frame.project.find_block(*frame.selection.block) : nullptr;
    const auto on_screen = [&](Rect rect) {
        const glm::vec2 origin = view.corner + pan_zoom_.origin();
        return ImRect(im(glm::round(origin + glm::vec2(rect.x, rect.y) * pan_zoom_.zoom())),
                      im(glm::round(origin + glm::vec2(rect.right(), rect.bottom()) * pan_zoom_.zoom())));
    };
    const ImRect visible(im(view.corner), im(view.corner + view.extent()));
    ImDrawList& list = *ImGui::GetWindowDrawList();

    std::vector<std::pair<ImRect, ImU32>> marked;
    for (std::size_t index = 0; index < table.cells.size(); ++index) {
        const TableCell& cell = table.cells[index];
        const ImRect inner = on_screen(cell.rect);
        const ImRect outer = on_screen(frame.results.atlas()->layout.cells[index].slot);
        if (!outer.Overlaps(visible)) {
            continue;
        }
        mark("cell/" + cell.name, inner);
        // The gutter is dimmed, so that the cell stands out. Too small to see, it is not worth the triangles.
        if (inner.GetWidth() >= 4) {
            ImGui::RenderRectFilledWithHole(&list, outer, inner, colour::with_alpha(colour::canvas, 205), 0);
            if (inner.GetWidth() == outer.GetWidth()) {
                list.AddRect(inner.Min, im(vec(inner.Max) + 1.0F), colour::with_alpha(colour::canvas, 90));
            }
        }
        if (state.lights(cell.id, frame.project)) {
            marked.emplace_back(inner, colour::highlight);
        } else if (state.tool == GridTool::Assign && state.picked_cell == cell.id) {
            marked.emplace_back(inner, colour::good);
        } else if (selected != nullptr && std::ranges::count(selected->faces, cell.id) > 0) {
            marked.emplace_back(inner, colour::accent_bright);
        }
    }
    for (const auto& [area, ink] : marked) {
        list.AddRect(im(vec(area.Min) - 2.0F), im(vec(area.Max) + 2.0F), ink, 2, 0, 2);
    }
}

void PageView::use_pointer(Frame& frame, AtlasState& state, const Viewport& view) {
    const BlockTable& table = *frame.results.table();
    const std::vector<Placement>& places = frame.results.atlas()->layout.cells;
    const glm::ivec2 texel(glm::floor((view.pointer() + 0.5F - pan_zoom_.origin()) / pan_zoom_.zoom()));
    const auto place =
        view.hovered
            ? std::ranges::find_if(places, [&](const Placement& one) { return one.slot.contains(texel.x, texel.y); })
            : places.end();
    const TableCell* under = place != places.end() ? &table.cells[place - places.begin()] : nullptr;

    if (view.hovered) {
        frame.hint = "Click a cell to pick it up, or drag it onto a face. Scroll to zoom, right-drag to pan.";
    }
    if (ImGui::IsItemActivated()) {
        pressed_cell_ = under != nullptr ? std::optional(under->id) : std::nullopt;
    }
    if (under != nullptr) {
        state.next_hover.cell = under->id;
        draw_plate(view.corner + glm::vec2(6, view.extent().y - 6), {0, 1},
                   fmt::format("{}   {}×{}", under->name, under->rect.width, under->rect.height));
        if (view.clicked()) {
            state.picked_cell = under->id;
            state.tool = GridTool::Assign;
        }
    }
    if (pressed_cell_) {
        offer_cell_drag(frame, *pressed_cell_);
    }
}

void PageView::draw(Frame& frame, AtlasState& state) {
    const Viewport view = Viewport::fill("page view");
    if (!frame.results.table()) {
        return;
    }
    const std::shared_ptr<const Texture>& page = frame.results.table()->pages.front().texture;
    const glm::vec2 used = used_extent(*frame.results.atlas());
    pan_zoom_.update(view, used, used, used, !pressed_cell_);
    const glm::vec2 extent = glm::vec2(page->size().width, page->size().height) * pan_zoom_.zoom();
    picture_.show(frame, {page},
                  {{0, {0, 0, view.size.width, view.size.height}, pan_zoom_.origin(), extent, {.wrap = Wrap::Clamp}}},
                  view);
    draw_outlines(frame, state, view);
    use_pointer(frame, state, view);
}

}  // namespace mipwright
