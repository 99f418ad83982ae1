#include "base/text.h"
#include "dialogs/dialogs.h"
#include "panels/setting_widgets.h"
#include "platform/files.h"

namespace mipwright {
namespace {

class CookDialog : public Dialog {
public:
    CookDialog(Document& document, Dialogs& dialogs, const Path& first_folder)
        : Dialog("Cook", 600), document_(document), dialogs_(dialogs), settings_(document.project().settings),
          folder_((document.project().cook_folder.empty() ? first_folder : document.project().cook_folder).string()) {}

    void draw(Frame& frame) override {
        const Path base = document_.folder();
        folder_field(dialogs_, base, folder_);
        CookSettings& cook = settings_.cook;
        draw_setting(setting_with("target"), settings_, {});
        cook.container = cook.target == Target::Mobile ? CookedContainer::Ktx2 : cook.container;
        ImGui::BeginDisabled(cook.target == Target::Mobile);
        draw_setting(setting_with("container"), settings_, {});
        ImGui::EndDisabled();
        cook.zstd = cook.zstd && cook.container == CookedContainer::Ktx2;
        ImGui::BeginDisabled(cook.container != CookedContainer::Ktx2);
        draw_setting(setting_with("zstd"), settings_, {});
        ImGui::EndDisabled();
        checkbox("Replace others", "Also replace files in the way that no cook has written", forces_);
        wrapped_text("Only what has changed is cooked again. Files whose texture has gone are removed.");
        ImGui::Dummy({0, 6});
        ImGui::Dummy({0, 0});
        if (closing_buttons("Cook", !trimmed(folder_).empty())) {
            const Path folder = resolved(typed_path(folder_, base));
            document_.apply(SetCooking{cook, folder});
            document_.cook({folder, forces_});
            frame.animating = true;
            close();
        }
    }

private:
    Document& document_;
    Dialogs& dialogs_;
    Settings settings_;
    std::string folder_;
    bool forces_ = false;
};

}  // namespace

std::unique_ptr<Dialog> cook_dialog(Document& document, Dialogs& dialogs, const Path& first_folder) {
    return std::make_unique<CookDialog>(document, dialogs, first_folder);
}

}  // namespace mipwright
