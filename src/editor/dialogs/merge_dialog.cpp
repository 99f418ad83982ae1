#include "base/text.h"
#include "dialogs/dialogs.h"
#include "panels/panes.h"
#include "widgets/widgets.h"

#include <fmt/format.h>

namespace mipwright {
namespace {

class MergeDialog : public Dialog {
public:
    MergeDialog(Document& document, Unsettled unsettled, Document::Then then)
        : Dialog("Settle the merge", 720), document_(document), unsettled_(std::move(unsettled)),
          then_(std::move(then)) {}

    void draw(Frame& /*frame*/) override {
        const std::vector<MergeConflict>& conflicts = unsettled_.conflicts;
        const std::string name = unsettled_.file.filename().string();
        wrapped_text(conflicts.empty()
                         ? fmt::format("A merge has left {} unsettled. The changes of both sides can be kept.", name)
                         : fmt::format("A merge has left {} in {}. Click the side to keep in each. Every other change "
                                       "of both sides is kept.",
                                       counted(conflicts.size(), "conflict"), name),
                     colour::text);
        if (!conflicts.empty()) {
            constexpr float pitch = 2 * line_height + list_row_gap;
            scrolling_rows("conflicts", std::min(static_cast<float>(conflicts.size()), 6.5F) * pitch, [&] {
                visible_rows(conflicts.size(), pitch, [&](int index) { draw_conflict(conflicts[index]); });
            });
        }
        ImGui::Dummy({0, 2});
        ImGui::AlignTextToFramePadding();
        text("The file changes only when you save.", colour::quiet_text, Font::Small);
        if (closing_buttons("Open")) {
            document_.settle(unsettled_, theirs_win_, then_);
            close();
        }
    }

private:
    static constexpr float line_height = 26;

    void draw_conflict(const MergeConflict& conflict) {
        constexpr float subject_width = 210;
        const glm::vec2 corner = vec(ImGui::GetCursorScreenPos());
        const float width = (ImGui::GetContentRegionAvail().x - subject_width) / 2;
        draw_text(corner + glm::vec2(0, 16), subject_width - 8,
                  conflict.subject.substr(conflict.subject.find(' ') + 1));
        for (const bool theirs : {false, true}) {
            const glm::vec2 at = corner + glm::vec2(subject_width + (theirs ? width : 0), 0);
            const std::string& words = theirs ? conflict.theirs : conflict.ours;
            ImGui::SetCursorScreenPos(im(at));
            if (list_row(fmt::format("{}/{}", theirs ? "theirs" : "ours", conflict.subject),
                         theirs == theirs_win_.contains(conflict.subject), 2 * line_height, width - 2)) {
                theirs ? void(theirs_win_.insert(conflict.subject)) : void(theirs_win_.erase(conflict.subject));
            }
            tooltip(words);
            draw_text(at + glm::vec2(8, 6), width - 16, theirs ? "Theirs" : "Ours", colour::quiet_text, Font::Small);
            draw_text(at + glm::vec2(8, line_height - 2), width - 16, words);
        }
    }

    Document& document_;
    Unsettled unsettled_;
    Document::Then then_;
    std::set<std::string> theirs_win_;
};

}  // namespace

std::unique_ptr<Dialog> merge_dialog(Document& document, Unsettled unsettled, Document::Then then) {
    return std::make_unique<MergeDialog>(document, std::move(unsettled), std::move(then));
}

}  // namespace mipwright
