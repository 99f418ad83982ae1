#pragma once

#include "panels/frame.h"
#include "platform/file_dialog.h"

#include <functional>
#include <memory>
#include <vector>

namespace mipwright {

// A modal window. Escape closes it.
class Dialog {
public:
    Dialog(std::string title, float width) : title_(std::move(title)), width_(width) {}
    Dialog(const Dialog&) = delete;
    Dialog& operator=(const Dialog&) = delete;
    virtual ~Dialog() = default;

    virtual void draw(Frame& frame) = 0;

    [[nodiscard]] const std::string& title() const { return title_; }
    [[nodiscard]] float width() const { return width_; }
    [[nodiscard]] bool closed() const { return closed_; }
    void close() { closed_ = true; }

protected:
    // Cancel, then the main button, at the right. Returns whether the main button or Enter was pressed.
    bool closing_buttons(std::string_view main_label, bool enabled = true);
    // The same for an edit. It shows why the edit is refused, or else makes it and closes.
    void closing_with(Frame& frame, std::string_view main_label, const std::function<Edit()>& make_edit);

private:
    std::string title_;
    float width_;
    bool closed_ = false;
    std::string last_refusal_;
};

// Only the newest dialog shows. The one before comes back when it closes.
class Dialogs {
public:
    void open(std::unique_ptr<Dialog> dialog) { stack_.push_back(std::move(dialog)); }
    void draw(Frame& frame);

    [[nodiscard]] const Dialog* top() const { return stack_.empty() ? nullptr : stack_.back().get(); }

private:
    std::vector<std::unique_ptr<Dialog>> stack_;
    std::vector<std::unique_ptr<Dialog>> closed_;  // The frame that is yet to be rendered may hold their pictures.
};

struct BrowseRequest {
    using Kind = FileQuestion::Kind;

    Kind kind = Kind::Open;
    std::string title;
    std::string main_label;
    std::string note;
    Path folder;
    std::string name;
    std::vector<std::string>
        extensions;  // Of the files that are listed. Saving adds the first to a name that has none.
    std::function<void(const Path&)> on_chosen;
    std::function<void(const std::vector<Path>&)> on_all_images;  // May be empty.
};

// A path as it is typed into a field: whole, from the home folder (~/), or from `folder`.
[[nodiscard]] Path typed_path(std::string_view text, const Path& folder);

// A row for typing or browsing to a folder. `folder` outlives the browser, and may be relative to `base`.
void folder_field(Dialogs& dialogs, const Path& base, std::string& folder);

// The system's dialog, or else our own.
[[nodiscard]] std::unique_ptr<Dialog> file_browser(BrowseRequest request);
[[nodiscard]] std::unique_ptr<Dialog> own_file_browser(BrowseRequest request);
[[nodiscard]] std::unique_ptr<Dialog> shortcut_sheet();
[[nodiscard]] std::unique_ptr<Dialog> about_dialog();

// Stays open, showing the error, until an import works. With `adds`, the sheet joins the atlas.
[[nodiscard]] std::unique_ptr<Dialog> sheet_dialog(Document& document, const Path& sheet, bool adds,
                                                   Document::Then then);
// Warns that saved worlds depend on IDs.
[[nodiscard]] std::unique_ptr<Dialog> renumber_dialog(RenumberBlocks edit);

// Lets the user choose a side for each conflict, and then opens the project.
[[nodiscard]] std::unique_ptr<Dialog> merge_dialog(Document& document, Unsettled unsettled, Document::Then then);
struct CellQuestion {
    std::string title;
    std::string words;
    std::string main_label;
    std::function<void(Frame&, CellId)> on_chosen;
    std::optional<CellId> likeliest;  // It is listed first. The others follow from the newest.
};

[[nodiscard]] std::unique_ptr<Dialog> cell_dialog(const Project& project, CellQuestion question);
[[nodiscard]] std::unique_ptr<Dialog> cut_dialog(const Cell& cell);
// For the group `name`, or a new one if that is empty.
[[nodiscard]] std::unique_ptr<Dialog> group_dialog(const Project& project, const std::string& name,
                                                   std::vector<BlockId> joining);
// Lists what a game's table would change.
[[nodiscard]] std::unique_ptr<Dialog> id_import_dialog(const AppliedIds& preview, const Path& table,
                                                       std::function<void()> import);
// Asks before an edit is made.
[[nodiscard]] std::unique_ptr<Dialog> edit_dialog(std::string title, std::string words, std::string label, Edit edit);

[[nodiscard]] std::unique_ptr<Dialog> terrain_dialog(std::shared_ptr<Terrain> choices);

// For the rule at `index`, or a new one after the others.
[[nodiscard]] std::unique_ptr<Dialog> rule_dialog(const Project& project, std::size_t index,
                                                  const std::string& new_pattern = {});
// `first_folder` is offered to a project that has not been cooked yet.
[[nodiscard]] std::unique_ptr<Dialog> cook_dialog(Document& document, Dialogs& dialogs, const Path& first_folder);

struct Choice {
    std::string label;
    std::function<void()> take;
};
// The last choice is the main one.
[[nodiscard]] std::unique_ptr<Dialog> choice_dialog(std::string title, std::string words, std::vector<Choice> choices);

// `first_folder` is offered to a project that has no target yet.
[[nodiscard]] std::unique_ptr<Dialog> export_dialog(Document& document, Dialogs& dialogs,
                                                    const std::string& first_folder);

// What the user last chose. It outlives the dialog.
struct MipsExportChoices {
    std::string folder;
    Container container = Container::Ktx2;
    std::optional<PixelFormat> format;  // Empty: each texture's own.
    bool zstd = false;

    [[nodiscard]] LooseTexture applied_to(LooseTexture texture) const {
        // A format for one export does not discard the levels that are shown.
        texture.mips.keep_mips = texture.mips.keep_mips || !texture.asks_for_new_mips();
        texture.mips.remake_mips = texture.mips.remake_mips || !texture.mips.keep_mips;
        texture.mips.format = format ? format : texture.mips.format;
        return texture;
    }
};
[[nodiscard]] std::unique_ptr<Dialog> mips_export_dialog(Document& document, Dialogs& dialogs,
                                                         MipsExportChoices& choices);

}  // namespace mipwright
