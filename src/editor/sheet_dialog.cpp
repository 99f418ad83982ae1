#include "dialogs.h"

#include <fmt/core.h>

namespace mipwright {
namespace {

void number(const char* label, const char* tip, int& value) {
    property(label, tip);
    ImGui::InputInt(fmt::format("##{}", label).c_str(), &value, 0);
    mark_last_item(label);
    tooltip(tip);
}

class SheetDialog : public Dialog {
public:
    SheetDialog(Document& document, const Path& sheet, Document::Then then)
        : Dialog("New atlas from a sheet", 460), document_(document), then_(std::move(then)),
          generation_(document.generation()), source_{.kind = SourceKind::Sheet,
                                                      .path = sheet,
                                                      .cell_size = Size{16, 16}} {}

    void draw(Frame& /*frame*/) override {
        wrapped_text(source_.path.filename().string());
        number("Cell width", "In texels", source_.cell_size->width);
        number("Cell height", "In texels", source_.cell_size->height);
        number("Margin", "Texels round all the cells", source_.margin);
        number("Spacing", "Texels between cells", source_.spacing);
        number("First ID", "The ID of the top left cell; the others follow row by row", source_.first_id);
        constexpr const char* keep_tip =
            "For a game with cell positions built in: the page is the sheet, texel for texel, with no gutter";
        property("Keep layout", keep_tip);
        ImGui::Checkbox("##keep", &source_.keep_layout);
        mark_last_item("Keep layout");
        tooltip(keep_tip);

        take_error();
        if (!error_.empty()) {
            wrapped_text(error_, colour::bad);
            mark_last_item("error");
        }
        ImGui::Dummy({0, 6});
        ImGui::Dummy({0, 0});
        if (closing_buttons("Import", !document_.jobs().is_running(Jobs::Slot::Open))) {
            error_.clear();
            asked_ = std::chrono::steady_clock::now();
            document_.import(source_, then_);
        }
        if (document_.generation() != generation_) {
            close();
        }
    }

private:
    // Notices lie behind a dialog, so this one's own error moves into it.
    void take_error() {
        const std::vector<Notice>& notices = document_.notices().all();
        if (asked_ && !notices.empty() && notices.back().kind == Notice::Kind::Error &&
            notices.back().posted >= *asked_) {
            error_ = notices.back().text;
            document_.notices().dismiss(error_);
        }
    }

    Document& document_;
    Document::Then then_;
    int generation_;
    Source source_;
    std::optional<std::chrono::steady_clock::time_point> asked_;
    std::string error_;
};

}  // namespace

std::unique_ptr<Dialog> sheet_dialog(Document& document, const Path& sheet, Document::Then then) {
    return std::make_unique<SheetDialog>(document, sheet, std::move(then));
}

}  // namespace mipwright
