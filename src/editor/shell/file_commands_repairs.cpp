// What a crash, a changed file or a moved one calls for.

#include "codecs/codecs.h"
#include "document/recovery.h"
#include "importers/importers.h"
#include "panels/panes.h"
#include "shell/file_commands.h"

#include <algorithm>

namespace mipwright {

void FileCommands::offer_recovery(const Path& copy) {
    const auto recover = [this, copy] {
        unless_work_is_lost([this, copy] {
            document_.recover(copy, [this, copy] {
                recovered_copy = copy;
                show_(document_.project().cells->empty() ? Workspace::Mips : Workspace::Atlas);
            });
        });
    };
    dialogs_.open(choice_dialog("Recover unsaved work",
                                "mipwright ended with changes that were not saved. Cancel keeps them for next time.",
                                {{"Discard them", [copy] { Recovery::discard(copy); }}, {"Recover", recover}}));
}

void FileCommands::draw_banners(Frame& frame) {
    if (std::optional<Document::Unsettled> unsettled = document_.take_unsettled()) {
        const Path file = unsettled->file;
        dialogs_.open(merge_dialog(document_, *std::move(unsettled), [this, file] {
            remember(file);
            show_(document_.project().cells->empty() ? Workspace::Mips : Workspace::Atlas);
        }));
    }
    const auto offer = [&](const std::string& words, std::string_view remedy) {
        const BannerAnswer answer = dismissed_.contains(words) ? BannerAnswer::None : draw_banner(words, remedy);
        if (answer == BannerAnswer::Dismiss) {
            dismissed_.insert(words);
        }
        return answer == BannerAnswer::Remedy;
    };
    if (document_.has_changed_on_disk() && offer(document_.file().string() + " has changed on disk.", "Reload")) {
        open({document_.file()});
    }
    if (const Path missing = document_.missing_path();
        !missing.empty() && offer(missing.string() + " is missing.", "Relink…")) {
        const auto source = std::ranges::find(frame.project.sources, missing, &Source::path);
        const bool is_folder = source != frame.project.sources.end() &&
                               (source->kind == SourceKind::Tiles || source->kind == SourceKind::Pack) &&
                               !has_zip_extension(missing);
        browse({.kind = is_folder ? BrowseRequest::Kind::Folder : BrowseRequest::Kind::Open,
                .title = "Find " + missing.filename().string(),
                .main_label = "Relink",
                .note = "Other missing files follow, if they have moved the same way.",
                .folder = document_.file().parent_path(),
                .lists_file = [](const Path& file) { return has_image_extension(file) || source_kind_of(file); },
                .on_chosen = [this, missing](const Path& found) { document_.relink(missing, found); }});
    }
}

}  // namespace mipwright
