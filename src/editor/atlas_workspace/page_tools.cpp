#include "atlas_workspace/page_tools.h"

#include "atlas/arrangement.h"
#include "cell_commands.h"

#include <glm/common.hpp>

namespace mipwright {

ImRect ShownPage::on_screen(Rect rect) const {
    return {im(glm::round(view.corner + origin + glm::vec2(rect.x, rect.y) * zoom)),
            im(glm::round(view.corner + origin + glm::vec2(rect.right(), rect.bottom()) * zoom))};
}

glm::ivec2 ShownPage::texel_under_pointer() const {
    return glm::floor((view.pointer() + 0.5F - origin) / zoom);
}

void PageTools::select_rectangle(Frame& frame, const ShownPage& shown) const {
    const glm::ivec2 low = glm::min(pressed_texel_, shown.texel_under_pointer());
    const glm::ivec2 size = glm::abs(pressed_texel_ - shown.texel_under_pointer()) + 1;
    const Rect area{low.x, low.y, size.x, size.y};
    const ImRect drawn = shown.on_screen(area);
    ImGui::GetWindowDrawList()->AddRectFilled(drawn.Min, drawn.Max, colour::with_alpha(colour::accent_bright, 40));
    ImGui::GetWindowDrawList()->AddRect(drawn.Min, drawn.Max, colour::accent_bright);
    frame.selection.cells.clear();
    for (const TableCell& cell : frame.results.table()->cells) {
        if (cell.page == shown.page && cell.rect.overlap(area).size().area() > 0) {
            frame.selection.cells.insert(cell.id);
        }
    }
}

// They go to the cell under the pointer, or else move in steps of their own size.
void PageTools::move_cells(Frame& frame, const ShownPage& shown, std::optional<int> under) const {
    const Layout& layout = frame.results.atlas()->layout;
    const glm::ivec2 from(pressed_slot_.x, pressed_slot_.y);
    const glm::ivec2 step(pressed_slot_.width, pressed_slot_.height);
    const glm::ivec2 offset =
        under ? glm::ivec2(layout.cells[*under].slot.x, layout.cells[*under].slot.y) - from
              : glm::ivec2(glm::floor(glm::vec2(shown.texel_under_pointer() - from) / glm::vec2(step))) * step;
    const CellId pressed = pressed_cell_.value();
    const std::set<CellId> cells = frame.selection.cells.contains(pressed) ? frame.selection.cells : std::set{pressed};
    const Size page = layout.pages[shown.page];
    bool fits = true;
    for (std::size_t index = 0; index < layout.cells.size(); ++index) {
        if (const Placement& place = layout.cells[index];
            place.page == shown.page && cells.contains(frame.results.table()->cells[index].id)) {
            const Rect slot{place.slot.x + offset.x, place.slot.y + offset.y, place.slot.width, place.slot.height};
            const ImRect drawn = shown.on_screen(slot);
            fits = fits && slot.fits_in(page);
            ImGui::GetWindowDrawList()->AddRect(drawn.Min, drawn.Max, slot.fits_in(page) ? colour::good : colour::bad,
                                                2, 0, 2);
        }
    }
    if (ImGui::IsMouseReleased(ImGuiMouseButton_Left) && fits && offset != glm::ivec2(0)) {
        frame.try_edit([&] { return moved_cells(frame.project, present_layout(frame), shown.page, cells, offset); });
        frame.selection.cells = cells;
    }
}

void PageTools::use(Frame& frame, AtlasState& state, const ShownPage& shown, std::optional<int> under) {
    const std::optional<CellId> cell = under ? std::optional(frame.results.table()->cells[*under].id) : std::nullopt;
    if (ImGui::IsItemActivated() && ImGui::IsMouseDown(ImGuiMouseButton_Left)) {
        is_pressed_ = true;
        pressed_texel_ = shown.texel_under_pointer();
        pressed_cell_ = ImGui::GetIO().KeyCtrl ? std::nullopt : cell;
        pressed_slot_ = under ? frame.results.atlas()->layout.cells[*under].slot : Rect();
    }
    if (is_right_clicked()) {
        open_cell_menu(frame, state, cell);
    } else if (shown.view.clicked()) {
        click_cell(frame, state, cell);
    } else if (is_pressed_ && has_dragged(ImGuiMouseButton_Left) && !pressed_cell_) {
        select_rectangle(frame, shown);
    } else if (is_pressed_ && has_dragged(ImGuiMouseButton_Left) && shown.view.hovered &&
               frame.allows(Command::PinCells)) {
        move_cells(frame, shown, under);
    }
    is_pressed_ = is_pressed_ && ImGui::IsMouseDown(ImGuiMouseButton_Left);
    if (is_pressed_ && pressed_cell_) {
        offer_cell_drag(frame, *pressed_cell_);
    }
}

}  // namespace mipwright
