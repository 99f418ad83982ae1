#include "shell/repairs.h"

#include "codecs/codecs.h"
#include "document/recovery.h"
#include "importers/importers.h"
#include "panels/panes.h"

#include <algorithm>

namespace mipwright {

void Repairs::offer_recovery(const Path& copy) {
    const auto recover = [this, copy] {
        files_.unless_work_is_lost([this, copy] {
            files_.document.recover(copy, [this, copy] {
                recovered_copy = copy;
                files_.show_project();
            });
        });
    };
    files_.dialogs.open(choice_dialog(
        "Recover unsaved work", "mipwright ended with changes that were not saved. Cancel keeps them for next time.",
        {{"Discard them", [copy] { Recovery::discard(copy); }}, {"Recover", recover}}));
}

void Repairs::draw_banners(Frame& frame) {
    if (std::optional<Unsettled> unsettled = files_.document.take_unsettled()) {
        const Path file = unsettled->file;
        files_.dialogs.open(merge_dialog(files_.document, *std::move(unsettled), [this, file] {
            files_.remember(file);
            files_.show_project();
        }));
    }
    const auto offer = [&](const std::string& words, std::string_view remedy) {
        const BannerAnswer answer = dismissed_.contains(words) ? BannerAnswer::None : draw_banner(words, remedy);
        if (answer == BannerAnswer::Dismiss) {
            dismissed_.insert(words);
        }
        return answer == BannerAnswer::Remedy;
    };
    if (files_.document.has_changed_on_disk() &&
        offer(files_.document.file().string() + " has changed on disk.", "Reload")) {
        files_.open({files_.document.file()});
    }
    if (const std::string& refusal = frame.scene.refusal(); !refusal.empty() && offer(refusal + ".", "Allow")) {
        frame.to_trust = frame.project.scene;
    }
    if (const Path missing = files_.document.missing_path();
        !missing.empty() && offer(missing.string() + " is missing.", "Relink…")) {
        const auto source = std::ranges::find(frame.project.sources, missing, &Source::path);
        const bool holds_textures =
            std::ranges::count(frame.project.texture_folders, missing, &TextureFolder::path) > 0;
        files_.browse({.kind = source != frame.project.sources.end()
                                   ? browsing_for(*source)
                                   : (holds_textures ? BrowseRequest::Kind::Folder : BrowseRequest::Kind::Open),
                       .title = "Find " + missing.filename().string(),
                       .main_label = "Relink",
                       .note = "Other missing files follow, if they have moved the same way.",
                       .folder = files_.document.file().parent_path(),
                       .extensions = source_extensions(),
                       .on_chosen = [this, missing](const Path& found) { files_.document.relink(missing, found); }});
    }
}

}  // namespace mipwright
