#include "base/some_of.h"
#include "dialogs/dialogs.h"
#include "panels/thumbnails.h"
#include "widgets/widgets.h"

#include <algorithm>

namespace mipwright {
namespace {

class JoinDialog : public Dialog {
public:
    JoinDialog(const Project& project, CellId gone)
        : Dialog("Replace with a tile", 480), gone_(gone),
          words_(fmt::format("Which tile has \"{}\" become? {} will show it, with the same ID. The newest come first.",
                             project.find_cell(gone)->name, some_of(blocks_showing(project, {gone})))) {
        for (const Cell& cell : *project.cells) {
            if (!cell.art.gone) {
                tiles_.emplace_back(cell.id, cell.name);
            }
        }
        std::ranges::reverse(tiles_);
    }

    void draw(Frame& frame) override {
        constexpr float height = 40;
        wrapped_text(words_, colour::text);
        scrolling_rows("tiles", std::min(static_cast<float>(tiles_.size()), 6.5F) * (height + list_row_gap), [&] {
            visible_rows(tiles_.size(), height + list_row_gap, [&](int index) {
                const auto& [cell, name] = tiles_[index];
                const glm::vec2 corner = vec(ImGui::GetCursorScreenPos());
                chosen_ = list_row("tile/" + name, index == chosen_, height) ? index : chosen_;
                draw_cell_thumbnail(frame, {cell}, corner + 4.0F, height - 8);
                draw_text(corner + glm::vec2(height + 6, 11), ImGui::GetItemRectSize().x - height - 12, name);
            });
        });
        ImGui::Dummy({0, 2});
        ImGui::Dummy({0, 0});
        if (closing_buttons("Join", !tiles_.empty())) {
            frame.edit(JoinCells{gone_, tiles_[chosen_].first});
            close();
        }
    }

private:
    CellId gone_;
    std::string words_;
    std::vector<std::pair<CellId, std::string>> tiles_;
    int chosen_ = 0;
};

}  // namespace

std::unique_ptr<Dialog> join_dialog(const Project& project, CellId gone) {
    return std::make_unique<JoinDialog>(project, gone);
}

}  // namespace mipwright
