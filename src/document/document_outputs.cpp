// What the document writes: saves, exports and cooks.

#include "base/text.h"
#include "document/document.h"
#include "pipeline/baking.h"
#include "pipeline/project_files.h"
#include "platform/files.h"

#include <fmt/core.h>

namespace mipwright {

void Document::save(const Path& file, const Then& then, bool overwrites) {
    // `copies` is where the sample's images went.
    const auto saved = [this, file, then, snapshot = project(), generation = generation_](const Path& copies,
                                                                                          const FileStamp& stamp) {
        if (generation == generation_) {
            const auto with_copies = [&](Project project) {
                return is_sample() ? relocated(std::move(project), origin_.sample_folder, copies) : project;
            };
            history_.rewrite(with_copies);
            saved_ = with_copies(snapshot);
            if (is_sample() && selection_.subject.kind == Subject::Kind::Texture) {
                selection_.subject.texture = relocated(selection_.subject.texture, origin_.sample_folder, copies);
            }
            origin_ = {file.stem().string(), resolved(file), {}, stamp};
            for (const ExportTarget& target : saved_.targets) {
                if (target.on_save) {
                    export_to({target});
                }
            }
        }
        notices_.confirm("Saved " + file.string());
        if (then) {
            then();
        }
    };
    jobs_.enqueue(
        "Saving",
        [file, current = results_.with_fingerprints(project()), origin = origin_, last_saved = last_saved_,
         overwrites](Progress& /*progress*/) {
            const Project snapshot = remembering_places(current);
            Path copies;
            const auto require_unchanged = [&] {
                const FileStamp now = stamp_of(file);
                if (!overwrites && file == origin.file && now.exists && now != origin.stamp && now != *last_saved) {
                    throw ChangedMeanwhile(file);
                }
            };
            if (origin.sample_folder.empty()) {
                save_project(snapshot, file, require_unchanged);
            } else {
                copies = save_project_with_images(snapshot, file, origin.sample_folder);
            }
            return std::pair(copies, *last_saved = stamp_of(file));
        },
        [saved](const auto& written) { saved(written.first, written.second); });
}

void Document::start_export(const std::function<OutputFiles(Progress&)>& work, const Path& place) {
    jobs_.enqueue(
        "Exporting", [work](Progress& progress) { return work(progress); },
        [this, place](const auto& written) {
            notices_.post_all(written.warnings);
            Diagnostics errors;
            for (const auto& failure : written.failures) {
                errors.push_back(failure.second);
            }
            notices_.post_all(errors);
            if (!written.files.empty()) {
                notices_.confirm(
                    fmt::format("Exported {} to {}", counted(written.files.size(), "file"), place.string()), place);
            } else if (errors.empty()) {
                notices_.confirm(place.string() + " is up to date", place);
            }
        });
}

void Document::export_to(const ExportRequest& request) {
    start_export([request, snapshot = project(), images = images_](
                     Progress& progress) { return export_project(snapshot, request, *images, progress); },
                 request.target.folder);
}

void Document::remember_targets(const std::vector<ExportTarget>& targets) {
    const bool was_saved = !has_unsaved_work();
    apply(SetTargets{targets});
    if (was_saved && file().empty()) {
        saved_ = project();
    } else if (was_saved && has_unsaved_work() && !would_overwrite_changes()) {
        save(file());
    }
}

void Document::cook(const CookRequest& request) {
    jobs_.enqueue(
        "Cooking",
        [request, snapshot = project()](Progress& progress) { return mipwright::cook(snapshot, request, progress); },
        [this, folder = request.folder](const Cooked& cooked) {
            Diagnostics all = cooked.warnings;
            for (const auto& failure : cooked.failures) {
                all.push_back(failure.second);
            }
            notices_.record(all);
            if (cooked.failures.empty()) {
                notices_.confirm(cooked.summary(), folder);
            } else {
                notices_.post(warning({}, cooked.summary() + " View > Warnings says why."));
            }
        });
}

void Document::export_all() {
    for (const ExportTarget& target : project().targets) {
        export_to({target});
    }
}

void Document::make_export(const ExportTarget& target,
                           const std::function<void(std::shared_ptr<const MadeExport>)>& take,
                           const Jobs::OnFailure& on_failure) {
    jobs_.replace(
        Jobs::Slot::Preview, "Working out the export",
        [target, snapshot = project(), images = images_](Progress& progress) {
            return make_export_files(snapshot, target, *images, progress);
        },
        take, on_failure);
}

void Document::preview_export(const std::shared_ptr<const MadeExport>& made, const Path& folder,
                              const std::function<void(const ExportPreview&)>& take,
                              const Jobs::OnFailure& on_failure) {
    jobs_.replace(
        Jobs::Slot::Preview, "Comparing the export with its folder",
        [made, folder](Progress& progress) { return mipwright::preview_export(*made, folder, progress); }, take,
        on_failure);
}

void Document::export_mips(const MipsRequest& request) {
    start_export([request, images = images_](Progress& progress) { return write_mips(request, *images, progress); },
                 request.output.parent_path());
}

void Document::export_file(const Path& file, const FileWriter& write) {
    start_export(
        [file, write, inputs = project().image_files()](Progress& progress) {
            require_not_an_input(file, inputs);
            return write(file, progress);
        },
        file.parent_path());
}

}  // namespace mipwright
