#include "base/text.h"
#include "dialogs/dialogs.h"
#include "importers/importers.h"
#include "panels/pan_zoom.h"
#include "panels/texel_picture.h"
#include "widgets/landmarks.h"
#include "widgets/widgets.h"

#include <fmt/format.h>

namespace mipwright {
namespace {

void number(const char* label, const char* tip, int& value) {
    property(label, tip);
    ImGui::InputInt(fmt::format("##{}", label).c_str(), &value, 0);
    mark_last_item(label);
    tooltip(tip);
}

// `origin` is where the sheet's corner is on the screen.
void draw_sheet_grid(const SheetGrid& grid, glm::vec2 origin, float zoom) {
    constexpr ImU32 seldom_in_art = IM_COL32(255, 0, 220, 220);
    const Rect first = grid.rect(0, 0);
    const Rect last = grid.rect(grid.columns - 1, grid.rows - 1);
    const auto line = [&](int left, int top, int right, int bottom) {
        ImGui::GetWindowDrawList()->AddRectFilled(im(glm::round(origin + glm::vec2(left, top) * zoom)),
                                                  im(glm::round(origin + glm::vec2(right, bottom) * zoom) + 1.0F),
                                                  seldom_in_art);
    };
    // Each band covers the spacing between two cells.
    for (int column = 0; column <= grid.columns; ++column) {
        const int right = column < grid.columns ? grid.rect(column, 0).x : last.right();
        line(column > 0 ? grid.rect(column - 1, 0).right() : right, first.y, right, last.bottom());
    }
    for (int row = 0; row <= grid.rows; ++row) {
        const int bottom = row < grid.rows ? grid.rect(0, row).y : last.bottom();
        line(first.x, row > 0 ? grid.rect(0, row - 1).bottom() : bottom, last.right(), bottom);
    }
}

class SheetDialog : public Dialog {
public:
    SheetDialog(Document& document, const Path& sheet, bool adds, Document::Then then)
        : Dialog(adds ? "Add a sheet" : "New atlas from a sheet", 820), document_(document), adds_(adds),
          then_(std::move(then)), source_{.kind = SourceKind::Sheet, .path = sheet, .cell_size = Size{16, 16}} {
        document.read_image(sheet,
                            [news = news_](std::shared_ptr<const Texture> image) { news->sheet = std::move(image); });
    }

    void draw(Frame& frame) override {
        constexpr glm::vec2 preview{500, 400};
        const std::optional<SheetGrid> grid = grid_now();
        bare_pane("preview", preview, [&] { draw_preview(frame, grid); });
        ImGui::SameLine(0, 14);
        bare_pane("numbers", {0, preview.y}, [&] { draw_numbers(grid); });
        ImGui::Dummy({0, 6});
        ImGui::Dummy({0, 0});
        if (closing_buttons("Import",
                            !document_.jobs().is_running(Jobs::Slot::Open) && !document_.jobs().is_writing())) {
            error_.clear();
            asked_ = std::chrono::steady_clock::now();
            const auto done = [news = news_, then = then_] {
                news->is_imported = true;
                then();
            };
            adds_ ? document_.add_sources({source_}, done) : document_.import(source_, done);
        }
        if (news_->is_imported) {
            close();
        }
    }

private:
    // What jobs report, which may outlive the dialog.
    struct News {
        std::shared_ptr<const Texture> sheet;
        bool is_imported = false;
    };

    std::optional<SheetGrid> grid_now() {
        misfit_.clear();
        try {
            Source named = source_;
            named.path = named.path.filename();
            return news_->sheet ? std::optional(SheetGrid::of(named, news_->sheet->size())) : std::nullopt;
        } catch (const InputError& error) {
            misfit_ = error.what();
            return std::nullopt;
        }
    }

    void draw_preview(Frame& frame, const std::optional<SheetGrid>& grid) {
        const Viewport view = Viewport::fill("sheet view");
        if (!news_->sheet) {
            return;
        }
        const glm::vec2 size(news_->sheet->size().width, news_->sheet->size().height);
        pan_zoom_.update(view, size, size, size, true);
        picture_.show(
            frame, {news_->sheet},
            {{0, {0, 0, view.size.width, view.size.height}, pan_zoom_.origin(), pan_zoom_.extent(), {.grid = false}}},
            view);
        if (grid) {
            draw_sheet_grid(*grid, view.corner + pan_zoom_.origin(), pan_zoom_.zoom());
        }
    }

    void offer_fitting_grids() {
        const std::vector<SheetGrid> grids = SheetGrid::fitting(news_->sheet->size());
        if (grids.empty()) {
            return;
        }
        property("Suggested", "Grids of common sizes that leave no texel over");
        combo({"Suggested", counted(grids.size(), "grid")}, [&] {
            for (const SheetGrid& grid : grids) {
                const bool is_current =
                    source_.cell_size == grid.cell && source_.margin == grid.margin && source_.spacing == grid.spacing;
                if (option("Suggested",
                           fmt::format("{}, margin {}, spacing {}", to_string(grid.cell), grid.margin, grid.spacing),
                           is_current)) {
                    source_.cell_size = grid.cell;
                    source_.margin = grid.margin;
                    source_.spacing = grid.spacing;
                }
            }
        });
    }

    void draw_numbers(const std::optional<SheetGrid>& grid) {
        wrapped_text(source_.path.filename().string() + (news_->sheet ? ", " + to_string(news_->sheet->size()) : ""));
        if (news_->sheet) {
            offer_fitting_grids();
        }
        number("Cell width", "In texels", source_.cell_size->width);
        number("Cell height", "In texels", source_.cell_size->height);
        number("Margin", "Texels round all the cells", source_.margin);
        number("Spacing", "Texels between cells", source_.spacing);
        number("First ID", "The ID of the top left cell; the others follow row by row", source_.first_id);
        if (!adds_) {
            checkbox("Keep layout",
                     "For a game with cell positions built in: the page is the sheet, texel for texel, with no gutter",
                     source_.keep_layout);
        }
        take_error();
        if (!misfit_.empty() || !error_.empty()) {
            wrapped_text(misfit_.empty() ? error_ : misfit_, colour::bad);
            mark_last_item("error");
        }
        if (grid) {
            const std::string cells =
                fmt::format("{} by {}", counted(grid->columns, "column"), counted(grid->rows, "row"));
            text(cells);
            mark_last_item("sheet/" + cells);
            for (const Diagnostic& one : grid->warnings) {
                wrapped_text(one.text(), colour::highlight);
            }
        }
    }

    // Notices lie behind a dialog, so this one's own error moves into it.
    void take_error() {
        const std::vector<Notice>& notices = document_.notices().all();
        if (!notices.empty() && notices.back().severity == Severity::Error && notices.back().posted >= asked_) {
            error_ = notices.back().words;
            document_.notices().dismiss(error_);
        }
    }

    Document& document_;
    bool adds_;
    Document::Then then_;
    Source source_;
    std::shared_ptr<News> news_ = std::make_shared<News>();
    std::chrono::steady_clock::time_point asked_ = std::chrono::steady_clock::now();
    std::string error_;
    std::string misfit_;
    PanZoom pan_zoom_{PanZoom::Fit::Largest};
    TexelPicture picture_;
};

}  // namespace

std::unique_ptr<Dialog> sheet_dialog(Document& document, const Path& sheet, bool adds, Document::Then then) {
    return std::make_unique<SheetDialog>(document, sheet, adds, std::move(then));
}

}  // namespace mipwright
