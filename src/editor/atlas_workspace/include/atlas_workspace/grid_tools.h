#pragma once

#include "atlas_workspace/atlas_state.h"
#include "panels/panes.h"
#include "project/grid.h"
#include "render/picking.h"

namespace mipwright {

// Turns the left button's clicks and drags in the 3D view into selections and edits.
class GridTools {
public:
    // `hit` is the face under the pointer. Returns the places that the tool is aimed at, to outline.
    std::optional<GridBox> use(Frame& frame, AtlasState& state, const Viewport& view, const Camera& camera,
                               const std::optional<Pick>& hit);

    [[nodiscard]] static std::string_view hint_for(GridTool tool);

private:
    // A drag stays in the layer where it began. Otherwise painting would pile up, and erasing would dig.
    struct Stroke {
        GridPlane plane;
        glm::ivec3 first{};
        glm::ivec3 last{};
        std::optional<Pick> hit;
        bool replaces = false;
    };

    static std::optional<Stroke> stroke_from(GridTool tool, const Ray& ray, float reach,
                                             const std::optional<Pick>& hit);
    void apply_along(Frame& frame, GridTool tool, glm::ivec3 place);
    void finish_fill(Frame& frame, bool clicked) const;

    std::optional<Stroke> stroke_;
};

}  // namespace mipwright
