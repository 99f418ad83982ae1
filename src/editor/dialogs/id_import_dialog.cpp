#include "base/text.h"
#include "dialogs/dialogs.h"
#include "panels/panes.h"
#include "widgets/widgets.h"

#include <fmt/core.h>

#include <algorithm>

namespace mipwright {
namespace {

class IdImportDialog : public Dialog {
public:
    IdImportDialog(const AppliedIds& preview, const Path& table, std::function<void()> import)
        : Dialog("Import IDs", 620), changes_(preview.changes), import_(std::move(import)),
          words_(fmt::format("{} changes {}. Saved worlds depend on IDs.{}", table.filename().string(),
                             counted(changes_.size(), "block"),
                             preview.warnings.empty()
                                 ? ""
                                 : " Blocks that it does not list, and that are in the way, get new ones.")) {}

    void draw(Frame& /*frame*/) override {
        wrapped_text(words_, colour::text);
        const float pitch = height_of(Font::Text) + ImGui::GetStyle().ItemSpacing.y;
        pane("changes", {0, 24 + pitch * std::clamp(static_cast<float>(changes_.size()), 1.0F, 14.5F)}, [&] {
            visible_rows(changes_.size(), pitch, [&](int index) {
                text(changes_[index]);
                mark_last_item("change/" + changes_[index]);
                tooltip(changes_[index]);
            });
        });
        ImGui::Dummy({0, 2});
        ImGui::Dummy({0, 0});
        if (closing_buttons("Import", !changes_.empty())) {
            close();
            import_();
        }
    }

private:
    std::vector<std::string> changes_;
    std::function<void()> import_;
    std::string words_;
};

}  // namespace

std::unique_ptr<Dialog> id_import_dialog(const AppliedIds& preview, const Path& table, std::function<void()> import) {
    return std::make_unique<IdImportDialog>(preview, table, std::move(import));
}

}  // namespace mipwright
