#pragma once

#include "atlas_workspace/atlas_offers.h"
#include "atlas_workspace/block_inspector.h"
#include "atlas_workspace/block_list.h"
#include "atlas_workspace/box_inspector.h"
#include "atlas_workspace/cell_inspector.h"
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
    enum class Tab { Block, Cell, States, Boxes, Properties, Layout, Sampler, Sources };

    void draw_toolbar(Frame& frame);
    void run_block_command(Command command, Frame& frame);
    void draw_tools(Frame& frame);
    void draw_tab_choice();
    void draw_tab(Frame& frame);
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
    CellInspector cells_;
    AtlasOffers offers_;
};

}  // namespace mipwright
