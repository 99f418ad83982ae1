#include "base/files.h"
#include "base/text.h"
#include "dialogs.h"
#include "setting_widgets.h"

#include <fmt/core.h>

namespace mipwright {
namespace {

void draw_summary(const BlockTable& table) {
    std::size_t bytes = 0;
    for (const TablePage& page : table.pages) {
        bytes += page.byte_size();
    }
    const std::size_t maps = table.pages.front().maps.size();
    wrapped_text(fmt::format("Writes blocks.json ({}, {}) and {}{} as atlas*.png and atlas*.ktx2 ({} on the GPU), "
                             "replacing files of those names.",
                             counted(table.blocks.size(), "block"), counted(table.distinct_cells, "cell"),
                             counted(table.pages.size(), table.array ? "array" : "page"),
                             maps > 0 ? " with " + counted(maps, "map") : "", byte_count(bytes)));
    for (const std::string& warning : table.warnings) {
        wrapped_text(warning, colour::highlight);
    }
}

class ExportDialog : public Dialog {
public:
    ExportDialog(Document& document, Dialogs& dialogs, std::string& folder)
        : Dialog("Export the atlas", 600), document_(document), dialogs_(dialogs), folder_(folder) {}

    void draw(Frame& frame) override {
        folder_field(dialogs_, base_folder(), folder_);
        draw_settings(frame, SettingGroup::Export, choices_);
        ImGui::Dummy({0, 2});
        if (const BlockTable* table = frame.results.table().get()) {
            draw_summary(*table);
        }
        ImGui::Dummy({0, 6});
        ImGui::Dummy({0, 0});
        if (closing_buttons("Export", !trimmed(folder_).empty())) {
            Settings settings = document_.project().settings;
            settings.exports = choices_.exports;
            document_.apply(SetSettings{settings});
            document_.export_to(typed_path(folder_, base_folder()));
            close();
        }
    }

private:
    [[nodiscard]] Path base_folder() const { return resolved(document_.file().parent_path()); }

    Document& document_;
    Dialogs& dialogs_;
    std::string& folder_;
    Settings choices_ = document_.project().settings;  // They reach the project only with the export.
};

}  // namespace

std::unique_ptr<Dialog> export_dialog(Document& document, Dialogs& dialogs, std::string& folder) {
    return std::make_unique<ExportDialog>(document, dialogs, folder);
}

}  // namespace mipwright
