#include "base/text.h"
#include "dialogs/dialogs.h"
#include "widgets/widgets.h"

#include <fmt/core.h>

#include <algorithm>

namespace mipwright {
namespace {

class CutDialog : public Dialog {
public:
    explicit CutDialog(const Cell& cell)
        : Dialog("Cut a cell", 440), name_(cell.name), size_(cell.art.rect.size()), edit_(CutCell::into_squares(cell)) {
        if (cell.art.cut != Cut()) {
            edit_ = {cell.id, cell.art.cut.columns, cell.art.cut.rows, !cell.frames.empty()};
        } else if (edit_.columns * edit_.rows == 1) {
            edit_ = {cell.id, 2, 2};
        }
    }

    void draw(Frame& frame) override {
        wrapped_text(fmt::format("{} is {}. Its file stays as it is.", name_, to_string(size_)), colour::text);
        for (const auto& [label, count] : {std::pair("Columns", &edit_.columns), {"Rows", &edit_.rows}}) {
            property(label, "1 by 1 makes the cell whole again");
            ImGui::InputInt(fmt::format("##{}", label).c_str(), count, 1, 1, ImGuiInputTextFlags_AutoSelectAll);
            mark_last_item(label);
            *count = std::clamp(*count, 1, Cut::most_pieces);
        }
        property("Into", "Frames play row by row, on the faces that show this cell");
        int kind = edit_.animates ? 0 : 1;
        segments(std::array{Button{.label = "Frames"}, Button{.label = "Cells"}}, kind,
                 ImGui::GetContentRegionAvail().x);
        edit_.animates = kind == 0;
        wrapped_text(fmt::format("{} of {}",
                                 counted(Size{edit_.columns, edit_.rows}.area(), edit_.animates ? "frame" : "cell"),
                                 to_string(Size{size_.width / edit_.columns, size_.height / edit_.rows})));
        closing_with(frame, "Cut", [&] { return edit_; });
    }

private:
    std::string name_;
    Size size_;
    CutCell edit_;
};

}  // namespace

std::unique_ptr<Dialog> cut_dialog(const Cell& cell) {
    return std::make_unique<CutDialog>(cell);
}

}  // namespace mipwright
