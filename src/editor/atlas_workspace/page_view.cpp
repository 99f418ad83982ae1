#include "atlas_workspace/page_view.h"
#include "base/text.h"

#include <fmt/core.h>
#include <glm/common.hpp>

#include <algorithm>

namespace mipwright {
namespace {

// The part of the page that holds anything.
glm::vec2 used_extent(const Layout& layout, int page) {
    glm::vec2 extent(1);
    for (const Placement& cell : layout.cells) {
        extent = cell.page == page ? glm::max(extent, glm::vec2(cell.slot.right(), cell.slot.bottom())) : extent;
    }
    return extent;
}

double bleed_in(const Frame& frame, CellId cell, int level) {
    return frame.selection.wants_bleeding && frame.project_scores.bleeding()
               ? frame.project_scores.bleeding()->of(cell, level)
               : 0;
}

std::vector<CellId> cells_of(const Project& project, std::optional<BlockId> id) {
    const Block* block = id ? project.find_block(*id) : nullptr;
    return block != nullptr ? block->appearance->cells() : std::vector<CellId>();
}

// Returns the index of the one that is chosen.
int compact_choice(const char* name, float width, const std::vector<std::string>& choices, int chosen) {
    ImGui::SameLine(0, 4);
    ImGui::SetNextItemWidth(width);
    const int before = chosen;
    combo({.name = name, .shown = choices[before], .has_arrow = false}, [&] {
        for (int index = 0; index < std::ssize(choices); ++index) {
            chosen = option(name, choices[index], index == before) ? index : chosen;
        }
    });
    return chosen;
}

}  // namespace

// Falls back to what the table has.
const PatchedTexture& PageView::shown(const BlockTable& table) {
    page_ = std::min(page_, static_cast<int>(table.pages.size()) - 1);
    const TablePage& page = table.pages[page_];
    role_ = role_ && page.maps.contains(*role_) ? role_ : std::nullopt;
    const PatchedTexture& texture = (role_ ? page.maps.at(*role_) : page.colour).flat();
    level_ = std::clamp(level_, 0, texture.level_count() - 1);
    return texture;
}

void PageView::draw_header(Frame& frame, AtlasState& state) {
    const BlockTable* table = frame.results.table().get();
    ImGui::AlignTextToFramePadding();
    text(table != nullptr && table->array ? "Array" : "Page", colour::text, Font::Heading);
    if (table == nullptr) {
        return;
    }
    const int level_count = shown(*table).level_count();
    std::vector<std::string> names;
    while (names.size() < table->pages.size()) {
        names.push_back(fmt::format("{}/{}", names.size() + 1, table->pages.size()));
    }
    if (names.size() > 1) {
        page_ = compact_choice("page", text_width(names.back()) + 20, names, page_);
    }
    std::vector<std::optional<MapRole>> roles{std::nullopt};
    names = {"colour"};
    for (const auto& map : table->pages.front().maps) {
        roles.emplace_back(map.first);
        names.emplace_back(name_in(map_role_names, map.first));
    }
    if (roles.size() > 1) {
        role_ =
            roles[compact_choice("map", 84, names, static_cast<int>(std::ranges::find(roles, role_) - roles.begin()))];
    }
    if (state.has_large_page) {
        ImGui::SameLine(0, 12);
        state.menu_to_open = button({.label = "Repack…", .tip = "Lay the cells out anew, or remove the unused ones"})
                                 ? ContextMenu::Page
                                 : state.menu_to_open;
        ImGui::SameLine(0, 2);
        frame.command_button(Command::PinCells);
    }
    constexpr float arrow_width = 26;
    const std::string level = fmt::format("Level {}", level_);
    align_right(3 * arrow_width + 70);
    const float left = ImGui::GetCursorPosX();
    level_ -= button({.icon = icon::previous,
                      .label = "Larger page level",
                      .enabled = level_ > 0,
                      .icon_only = true,
                      .width = arrow_width})
                  ? 1
                  : 0;
    ImGui::SameLine(left + arrow_width + (62 - text_width(level)) / 2);
    text(level);
    ImGui::SameLine(left + arrow_width + 62);
    level_ += button({.icon = icon::next,
                      .label = "Smaller page level",
                      .tip = "Step through the levels; cells that bleed are marked in red",
                      .enabled = level_ + 1 < level_count,
                      .icon_only = true,
                      .width = arrow_width})
                  ? 1
                  : 0;
    ImGui::SameLine(0, 8);
    Button swap = button_for(Command::FillWithPage);
    swap.icon = state.has_large_page ? icon::shrink : icon::expand;
    swap.icon_only = true;
    swap.width = arrow_width;
    if (button(swap)) {
        frame.commands.push_back(Command::FillWithPage);
    }
}

void PageView::follow_selection(const Frame& frame) {
    const BlockTable& table = *frame.results.table();
    if (const std::optional<int> index = table.index_of(frame.selection.block.value_or(-1))) {
        const std::pair now(table.blocks[*index].id, table.blocks[*index].page);
        page_ = std::exchange(followed_, now) != now ? now.second : page_;
    }
}

void PageView::draw_outlines(const Frame& frame, const AtlasState& state, const ShownPage& shown) const {
    const Viewport& view = shown.view;
    const BlockTable& table = *frame.results.table();
    const std::vector<CellId> selected =
        cells_of(frame.project, frame.selection.cells.empty() ? frame.selection.block : std::nullopt);
    const std::vector<CellId> lit =
        state.hover.cell ? std::vector{*state.hover.cell} : cells_of(frame.project, state.hover.block);
    const ImRect visible(im(view.corner), im(view.corner + view.extent()));
    ImDrawList& list = *ImGui::GetWindowDrawList();

    std::vector<std::pair<ImRect, ImU32>> marked;
    for (std::size_t index = 0; index < table.cells.size(); ++index) {
        const TableCell& cell = table.cells[index];
        if (cell.page != page_) {
            continue;
        }
        const ImRect inner = shown.on_screen(cell.rect);
        const ImRect outer = shown.on_screen(frame.results.atlas()->layout.cells[index].slot);
        if (!outer.Overlaps(visible)) {
            continue;
        }
        const bool bleeds = bleed_in(frame, cell.id, level_) >= Bleeding::least_seen;
        if (collects_landmarks()) {
            mark("cell/" + cell.name, inner);
            mark((bleeds ? "bleeds/" : "clean/") + cell.name, inner);
        }
        // The gutter is dimmed, so that the cell stands out. Too small to see, it is not worth the triangles.
        if (inner.GetWidth() >= 4) {
            ImGui::RenderRectFilledWithHole(&list, outer, inner,
                                            colour::with_alpha(colour::canvas, level_ == 0 ? 205 : 110), 0);
            if (inner.GetWidth() == outer.GetWidth()) {
                list.AddRect(inner.Min, im(vec(inner.Max) + 1.0F), colour::with_alpha(colour::canvas, 90));
            }
        }
        if (bleeds) {
            list.AddRect(inner.Min, inner.Max, colour::bad, 0, 0, inner.GetWidth() >= 16 ? 2 : 1);
        }
        if (const Cell* own = frame.project.find_cell(cell.id); own != nullptr && own->pinned) {
            const float side = std::clamp(inner.GetWidth() / 2, 4.0F, 12.0F);
            list.AddTriangleFilled(inner.Min, im(vec(inner.Min) + glm::vec2(side, 0)),
                                   im(vec(inner.Min) + glm::vec2(0, side)), colour::highlight);
            mark("pinned/" + cell.name, inner);
        }
        if (frame.selection.cells.contains(cell.id)) {
            list.AddRectFilled(outer.Min, outer.Max, colour::with_alpha(colour::accent_bright, 70));
        }
        if (std::ranges::binary_search(lit, cell.id)) {
            marked.emplace_back(inner, colour::highlight);
        } else if (state.tool == GridTool::Assign && state.picked_cell == cell.id) {
            marked.emplace_back(inner, colour::good);
        } else if (std::ranges::binary_search(selected, cell.id) || frame.selection.cells.contains(cell.id)) {
            marked.emplace_back(inner, colour::accent_bright);
        }
    }
    for (const auto& [area, ink] : marked) {
        list.AddRect(im(vec(area.Min) - 2.0F), im(vec(area.Max) + 2.0F), ink, 2, 0, 2);
    }
}

void PageView::use_pointer(Frame& frame, AtlasState& state, const ShownPage& shown) {
    const Viewport& view = shown.view;
    const BlockTable& table = *frame.results.table();
    const std::vector<Placement>& places = frame.results.atlas()->layout.cells;
    const glm::ivec2 texel = shown.texel_under_pointer();
    const auto place = view.hovered
                           ? std::ranges::find_if(places,
                                                  [&](const Placement& one) {
                                                      return one.page == page_ && one.slot.contains(texel.x, texel.y);
                                                  })
                           : places.end();
    const TableCell* under = place != places.end() ? &table.cells[place - places.begin()] : nullptr;

    under = under != nullptr && frame.project.find_cell(under->id) != nullptr ? under : nullptr;
    if (view.hovered) {
        frame.hint = "Drag a cell onto a face or to another place. Ctrl+drag selects several. Right-click for more, "
                     "scroll to zoom, right-drag to pan.";
    }

    if (under != nullptr) {
        state.next_hover.cell = frame.cell_under_pointer = under->id;
        const double bleed = bleed_in(frame, under->id, level_);
        draw_plate(view.corner + glm::vec2(6, view.extent().y - 6), {0, 1},
                   fmt::format("{}   {}×{}{}", under->name, under->rect.width, under->rect.height,
                               bleed >= Bleeding::least_seen ? fmt::format("   bleeds by {:.0f} steps", bleed) : ""));

    } else {
        const Size size = level_size(table.pages[page_].colour.stored.size(), level_);
        // Beside a smaller level's size, the whole page's memory would read as that level's.
        const std::string memory = level_ == 0 ? ", " + byte_count(table.pages[page_].byte_size()) : "";
        draw_plate(view.corner + glm::vec2(6, view.extent().y - 6), {0, 1},
                   fmt::format("{}×{}{}{}", size.width, size.height, table.array ? " a layer" : "", memory),
                   colour::quiet_text);
    }
    tools_.use(frame, state, shown,
               under != nullptr ? std::optional(static_cast<int>(place - places.begin())) : std::nullopt);
}

void PageView::draw(Frame& frame, AtlasState& state) {
    const Viewport view = Viewport::fill("page view");
    if (!frame.results.table()) {
        return;
    }
    follow_selection(frame);
    const PatchedTexture& page = shown(*frame.results.table());
    frame.selection.wants_bleeding = frame.selection.wants_bleeding || level_ > 0 || state.marks_bleeding;
    const glm::vec2 used = state.has_large_page ? glm::vec2(page.size().width, page.size().height)
                                                : used_extent(frame.results.atlas()->layout, page_);

    pan_zoom_.update(view, used, used, used, false);
    const glm::vec2 extent = glm::vec2(page.size().width, page.size().height) * pan_zoom_.zoom();
    picture_.show(
        frame, page,
        {level_, {0, 0, view.size.width, view.size.height}, pan_zoom_.origin(), extent, {.wrap = Wrap::Clamp}}, view);
    const ShownPage placed{view, page_, pan_zoom_.origin(), pan_zoom_.zoom()};
    draw_outlines(frame, state, placed);
    use_pointer(frame, state, placed);
}

}  // namespace mipwright
