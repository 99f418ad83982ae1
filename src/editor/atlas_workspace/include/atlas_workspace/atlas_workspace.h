#pragma once

#include "atlas_workspace/block_inspector.h"
#include "atlas_workspace/block_list.h"
#include "atlas_workspace/box_inspector.h"
#include "atlas_workspace/grid_view.h"
#include "atlas_workspace/id_map.h"
#include "atlas_workspace/page_view.h"
#include "atlas_workspace/state_inspector.h"
#include "atlas_workspace/tint_widgets.h"

namespace mipwright {

class AtlasWorkspace : public WorkspaceView {
public:
    void draw(Frame& frame) override;
    void run(Command command, Frame& frame) override;

private:
    enum class Tab { Block, States, Boxes, Layout, Sampler, Sources };

    void draw_toolbar(Frame& frame);
    void offer_to_join(Frame& frame);
    void draw_view(Frame& frame);
    void draw_right_panes(Frame& frame);
    void choose_tool(GridTool tool, const Frame& frame);
    [[nodiscard]] CellId cell_in_hand(const Frame& frame) const;

    Tab tab_ = Tab::Block;
    AtlasState state_;
    BlockList list_;
    GridView grid_;
    PageView page_;
    BlockInspector inspector_;
    StateInspector states_;
    BoxInspector boxes_;
    IdMap ids_;
    TintPalette tints_;
    std::shared_ptr<Terrain> terrain_ = std::make_shared<Terrain>();
    std::string dismissed_changes_;
    std::set<CellId> dismissed_cells_;
};

}  // namespace mipwright
