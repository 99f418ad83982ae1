#pragma once

#include "atlas_workspace/atlas_state.h"
#include "panels/panes.h"

namespace mipwright {

// Where one page lies on the screen.
struct ShownPage {
    const Viewport& view;
    int page = 0;
    glm::vec2 origin{};
    float zoom = 1;

    [[nodiscard]] ImRect on_screen(Rect rect) const;
    [[nodiscard]] glm::ivec2 texel_under_pointer() const;
};

// What the pointer does in the page: selecting cells, moving them, and carrying one out.
class PageTools {
public:
    // `under` is the index, in the layout, of the cell under the pointer. The page's viewport is the last item.
    void use(Frame& frame, AtlasState& state, const ShownPage& shown, std::optional<int> under);

private:
    void select_rectangle(Frame& frame, const ShownPage& shown) const;
    void move_cells(Frame& frame, const ShownPage& shown, std::optional<int> under) const;

    glm::ivec2 pressed_texel_{};
    std::optional<CellId> pressed_cell_;  // Empty while a rectangle is drawn.
    Rect pressed_slot_;
    bool is_pressed_ = false;
};

}  // namespace mipwright
