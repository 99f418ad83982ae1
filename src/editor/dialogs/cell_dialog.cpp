#include "base/text.h"
#include "dialogs/dialogs.h"
#include "panels/thumbnails.h"
#include "widgets/widgets.h"

#include <algorithm>

namespace mipwright {
namespace {

class CellDialog : public Dialog {
public:
    CellDialog(const Project& project, CellQuestion question)
        : Dialog(question.title, 480), question_(std::move(question)) {
        find_cells(project);
    }

    void draw(Frame& frame) override {
        constexpr float height = 40;
        wrapped_text(question_.words, colour::text);
        if (ImGui::IsWindowAppearing()) {
            ImGui::SetKeyboardFocusHere();
        }
        ImGui::SetNextItemWidth(-FLT_MIN);
        if (text_field("Find a cell", search_, "Search by name")) {
            find_cells(frame.project);
        }
        scrolling_rows("tiles", 6.5F * (height + list_row_gap), [&] {
            visible_rows(cells_.size(), height + list_row_gap, [&](int index) {
                const auto& [cell, name] = cells_[index];
                const glm::vec2 corner = vec(ImGui::GetCursorScreenPos());
                chosen_ = list_row("tile/" + name, index == chosen_, height) ? index : chosen_;
                draw_cell_thumbnail(frame, {cell}, corner + 4.0F, height - 8);
                draw_text(corner + glm::vec2(height + 6, 11), ImGui::GetItemRectSize().x - height - 12, name);
            });
        });
        ImGui::Dummy({0, 2});
        ImGui::Dummy({0, 0});
        if (closing_buttons(question_.main_label, !cells_.empty())) {
            question_.on_chosen(frame, cells_[chosen_].first);
            close();
        }
    }

private:
    void find_cells(const Project& project) {
        const std::string wanted = lower_case(trimmed(search_));
        cells_.clear();
        chosen_ = 0;
        for (const Cell& cell : *project.cells) {
            // Frames and pieces are many, so they are listed only when they are asked for.
            const bool is_listed =
                !cell.art.gone && !cell.is_derived() && (!wanted.empty() || cell.name.find('#') == std::string::npos);
            if (is_listed && lower_case(cell.name).find(wanted) != std::string::npos) {
                cells_.emplace_back(cell.id, cell.name);
            }
        }
        std::ranges::reverse(cells_);
        // The shortest name is the nearest to what was typed.
        std::ranges::stable_sort(cells_, {}, [&](const auto& cell) {
            return wanted.empty() ? static_cast<std::size_t>(cell.first != question_.likeliest) : cell.second.size();
        });
    }

    CellQuestion question_;
    std::string search_;
    std::vector<std::pair<CellId, std::string>> cells_;
    int chosen_ = 0;
};

}  // namespace

std::unique_ptr<Dialog> cell_dialog(const Project& project, CellQuestion question) {
    return std::make_unique<CellDialog>(project, std::move(question));
}

}  // namespace mipwright
