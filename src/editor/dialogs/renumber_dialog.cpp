#include "base/text.h"
#include "dialogs/dialogs.h"
#include "widgets/landmarks.h"
#include "widgets/widgets.h"

#include <fmt/format.h>

namespace mipwright {
namespace {

class RenumberDialog : public Dialog {
public:
    explicit RenumberDialog(RenumberBlocks edit) : Dialog("Change IDs", 480), edit_(std::move(edit)) {}

    void draw(Frame& frame) override {
        if (!refusal_) {
            refusal_ = refusal_of(frame.project);
        }
        constexpr std::size_t most_listed = 8;
        std::size_t listed = 0;
        std::size_t retired = 0;
        for (const auto& [from, to] : edit_.new_ids) {
            retired += frame.project.retired_ids.count(to);
            if (const Block* block = frame.project.find_block(from); block != nullptr && listed++ < most_listed) {
                text(fmt::format("{}:  {} → {}", block->name, from, to));
            }
        }
        if (listed > most_listed) {
            text(fmt::format("and {} more", listed - most_listed), colour::quiet_text);
        }
        ImGui::Dummy({0, 2});
        if (refusal_->empty()) {
            wrapped_text(
                "Saved worlds hold these numbers. After this change they will show other blocks there, or none, "
                "unless the game converts them.",
                colour::highlight);
            mark_last_item("saved worlds");
        } else {
            wrapped_text(*refusal_, colour::bad);
            mark_last_item("error");
        }
        if (retired > 0 && refusal_->empty()) {
            wrapped_text(fmt::format("This takes {} back into use, which old worlds may still hold.",
                                     counted(retired, "retired ID")),
                         colour::highlight);
        }
        ImGui::Dummy({0, 6});
        ImGui::Dummy({0, 0});
        if (closing_buttons("Change IDs", refusal_->empty())) {
            frame.edit(edit_);
            close();
        }
    }

private:
    [[nodiscard]] std::string refusal_of(const Project& project) const {
        try {
            static_cast<void>(edited(project, edit_));
            return {};
        } catch (const InputError& error) {
            return error.what();
        }
    }

    RenumberBlocks edit_;
    std::optional<std::string> refusal_;
};

}  // namespace

std::unique_ptr<Dialog> renumber_dialog(RenumberBlocks edit) {
    return std::make_unique<RenumberDialog>(std::move(edit));
}

}  // namespace mipwright
