#include "base/text.h"
#include "dialogs/dialogs.h"
#include "widgets/widgets.h"

namespace mipwright {
namespace {

class GroupDialog : public Dialog {
public:
    GroupDialog(const Project& project, const std::string& name, std::vector<BlockId> joining)
        : Dialog(name.empty() ? "New group" : "Change the group", 440), edit_{name, name, {}, std::move(joining)},
          ids_(project.group_ids.contains(name) ? to_string(project.group_ids.at(name)) : "") {}

    void draw(Frame& frame) override {
        property("Name", "It is written into the block table");
        if (ImGui::IsWindowAppearing()) {
            ImGui::SetKeyboardFocusHere();
        }
        text_field("Group name", edit_.name);
        property("Its IDs", "New blocks of the group get these, and no others do");
        text_field("Group IDs", ids_, "none, or such as 100-199");
        wrapped_text("No block's ID changes. To move its blocks into the range, right-click the group in the list.");
        closing_with(frame, "Apply", [&] {
            if (trimmed(edit_.name).empty()) {
                throw InputError("a group needs a name");
            }
            edit_.ids = parse_id_range(ids_);
            return edit_;
        });
    }

private:
    DefineGroup edit_;
    std::string ids_;
};

}  // namespace

std::unique_ptr<Dialog> group_dialog(const Project& project, const std::string& name, std::vector<BlockId> joining) {
    return std::make_unique<GroupDialog>(project, name, std::move(joining));
}

}  // namespace mipwright
