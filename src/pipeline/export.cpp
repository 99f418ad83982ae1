#include "pipeline/export.h"

#include "base/parallel.h"
#include "base/some_of.h"
#include "depfile.h"
#include "digests.h"
#include "export_record.h"
#include "exporters/exporters.h"
#include "input_files.h"
#include "pipeline/baking.h"
#include "pipeline/sync.h"

#include <algorithm>
#include <regex>

namespace mipwright {

struct MadeExport {
    Project project;
    Export contents;
    std::vector<std::string> digests;  // One for each file.
    Diagnostics warnings;
    Diagnostics notes;
    Diagnostics refusals;
};

namespace {

using FileState = ExportPreview::State;

constexpr std::string_view table_name = "blocks.json";

bool is_the_users_own(const Path& file) {
    std::string first_line;
    return std::getline(stream_of(file), first_line) && first_line.find(export_mark) == std::string::npos;
}

bool names_picture_or_model(const std::string& name) {
    static const std::regex pictures_and_models(
        R"(atlas(_\d+)?(_[a-z]+)?\.(png|ktx2|dds)|icons\.(png|ktx2)|(textures|tiles)/\w+\.png|models/\w+\.obj)");
    return std::regex_match(name, pictures_and_models);
}

Path free_backup_name(const Path& file) {
    Path backup = file.string() + ".bak";
    for (int number = 2; stamp_of(backup).exists; ++number) {
        backup = fmt::format("{}.{}.bak", file.string(), number);
    }
    return backup;
}

// What an export has to do to a folder.
class FolderPlan {
public:
    FolderPlan(const MadeExport& made, Path folder, Progress& progress)
        : preview{.warnings = made.warnings, .refusals = made.refusals}, folder_(std::move(folder)),
          old_record_(ExportRecord::in(folder_)) {
        read_old_table(made.project);
        for (std::size_t index = 0; index < made.digests.size(); ++index) {
            plan_file(made.contents.files[index], made.digests[index], progress);
        }
        for (const auto& recorded : old_record_.digests) {
            if (!record_.digests.contains(recorded.first)) {
                plan_leftover(recorded.first, progress);
            }
        }
        if (!foreign_.empty()) {
            preview.refusals.push_back(warning(
                folder_,
                "this export would replace what it did not write, or what was edited since: " + some_of(foreign_),
                "move your version away"));
        }
    }

    // Returns the files that a user would call written.
    std::vector<Path> stage(StagedFiles& staged, Progress& progress) const {
        const std::string record = record_.text();
        const bool was_killed = stamp_of(folder_ / ExportRecord::coming_name).exists;
        const bool needs_record = was_killed || record_.digests != old_record_.digests;
        if (!changed_.empty()) {
            ExportRecord both = old_record_;
            for (const auto& [file, digests] : record_.digests) {
                both.digests[file].insert(digests.begin(), digests.end());
            }
            staged.add(folder_ / ExportRecord::coming_name, both.text());
        }
        std::vector<Path> written;
        for (const Path& file : to_back_up_) {
            auto old = stream_of(file);
            staged.add(written.emplace_back(free_backup_name(file)), std::string(std::istreambuf_iterator(old), {}));
        }
        for (const ExportFile* file : changed_) {
            staged.add(written.emplace_back(folder_ / file->name), file->contents.parts());
            progress.advance(0);
        }
        if (needs_record) {
            staged.add(folder_ / ExportRecord::name, record);
        }
        for (const ExportPreview::File& file : preview.files) {
            if (file.state == FileState::Removed) {
                staged.remove(folder_ / file.name);
            }
        }
        staged.remove(folder_ / ExportRecord::coming_name);
        staged.remove_abandoned_parts(folder_);
        return written;
    }

    ExportPreview preview;

private:
    void read_old_table(const Project& project) {
        const Path file = folder_ / table_name;
        if (!is_plain_file(file) || stamp_of(file).bytes == 0) {
            return;
        }
        const Bytes table = read_file(file);
        const IdChanges changes = naming_file(file, [&] { return IdChanges::between(as_text(table), project, file); });
        append(preview.warnings, changes.ordered);
        append(preview.refusals, changes.unasked);
        if (const auto pages = old_record_.digests.empty() ? pages_named_in(as_text(table)) : std::nullopt) {
            has_no_record_ = true;
            for (const std::string& page : *pages) {
                old_record_.digests.try_emplace(page);
            }
        }
    }

    void plan_file(const ExportFile& file, const std::string& digest, Progress& progress) {
        const Path path = folder_ / file.name;
        const std::string found = digest_on_disk(path, is_text_file(path), progress);
        const bool is_unknown = !found.empty() && found != digest && !old_record_.has(file.name, found);
        if (is_unknown && file.has_a_common_name() && is_the_users_own(path)) {
            preview.warnings.push_back(warning(path, "left as it is, since we did not write it"));
            return;
        }
        record_.digests[file.name] = {digest};
        const FileState state =
            found == digest ? FileState::Same : (found.empty() ? FileState::New : FileState::Changed);
        preview.files.push_back({file.name, file.contents.size(), state});
        if (state != FileState::Same) {
            changed_.push_back(&file);
        }
        if (is_unknown && !has_no_record_) {
            foreign_.push_back(file.name);
        } else if (is_unknown && is_text_file(path)) {
            to_back_up_.push_back(path);
        }
    }

    // Another engine's export may share the folder, so only pictures and models go.
    void plan_leftover(const std::string& name, Progress& progress) {
        const bool is_inside = Path(name).is_relative() && name.find("..") == std::string::npos;
        const std::string found = is_inside ? digest_on_disk(folder_ / name, is_text_file(name), progress) : "";
        const bool is_ours = old_record_.has(name, found);
        if (!found.empty() && names_picture_or_model(name) && (is_ours || has_no_record_)) {
            preview.files.push_back(
                {name, static_cast<std::size_t>(stamp_of(folder_ / name).bytes), FileState::Removed});
        } else if (is_ours) {
            record_.digests[name] = {found};
        }
    }

    Path folder_;
    ExportRecord old_record_;
    bool has_no_record_ = false;  // An export's table is there, but nothing says which files are as it wrote them.
    ExportRecord record_;
    std::vector<const ExportFile*> changed_;
    std::vector<Path> to_back_up_;
    std::vector<std::string> foreign_;
};

Diagnostics unsynced_warnings(const Project& project, ImageCache& images, Progress& progress) {
    try {
        const SourceChanges changes = unsynced_changes(project, images, progress);
        if (changes.summary().empty()) {
            return {};
        }
        const std::string names = changes.added.empty() ? "" : fmt::format(" ({})", some_of(changes.added));
        return {warning({}, fmt::format("the sources are not synced yet: {}{}", changes.summary(), names),
                        "run `atlas sync` to take that in")};
    } catch (const InputError& error) {
        return {error.diagnostic.as_warning()};
    }
}

void require_no_refusals(const Diagnostics& refusals) {
    std::vector<std::string> harms;
    std::ranges::transform(refusals, std::back_inserter(harms), &Diagnostic::text);
    if (!harms.empty()) {
        throw InputError(fmt::format("{}. Nothing was written; to export anyway, use --force or the Export dialog",
                                     fmt::join(harms, ". ")));
    }
}

}  // namespace

std::shared_ptr<const MadeExport> make_export_files(Project project, const ExportTarget& target, ImageCache& images,
                                                    Progress& progress) {
    Diagnostics unread_models;
    try {
        project = reload_models(project, images, progress).project;
    } catch (const InputError& error) {
        unread_models.push_back(error.diagnostic.as_warning());
    }
    project.settings.exports = target.settings;
    Diagnostics fitted = fit_to_engine(project.settings);
    BakeReport baked = bake_whole(project, images, progress, Placeholders::ForAnything);
    BlockTable table = make_block_table(project, *baked.atlas);
    if (const Diagnostics refitted = refit_to_engine(project.settings, table); !refitted.empty()) {
        append(fitted, refitted);
        baked = bake_whole(project, images, progress, Placeholders::ForAnything);
        table = make_block_table(project, *baked.atlas);
    }
    MadeExport made{project, make_export(project, table,
                                         {resolved(target.folder), target.settings, target.user_template}, progress)};
    made.digests.resize(made.contents.files.size());
    parallel_for(made.digests.size(), [&](std::size_t index) {
        const ExportFile& file = made.contents.files[index];
        made.digests[index] = digest_of(file.contents.parts(), is_text_file(file.name));
    });
    made.notes = baked.atlas->role.notes("the atlas");
    if (const std::optional<InputError> fault = unreadable_tiles(project, baked)) {
        made.refusals.push_back(fault->diagnostic.as_warning());
    } else if (!unread_models.empty()) {
        made.refusals = unread_models;
    } else {
        made.warnings = unsynced_warnings(project, images, progress);
    }
    for (const Diagnostics& more : {baked.warnings, table.warnings, fitted, made.contents.warnings}) {
        append(made.warnings, more);
    }
    return std::make_shared<const MadeExport>(std::move(made));
}

ExportPreview preview_export(const MadeExport& made, const Path& folder, Progress& progress) {
    return FolderPlan(made, folder, progress).preview;
}

OutputFiles export_project(const Project& project, const ExportRequest& request, ImageCache& images,
                           Progress& progress) {
    const Path& folder = request.target.folder;
    const std::shared_ptr<const MadeExport> made = make_export_files(project, request.target, images, progress);
    std::vector<Path> inputs = project.image_files();
    for (const Source& source : project.sources) {
        inputs.push_back(source.path);
        inputs.insert(inputs.end(), source.bases.begin(), source.bases.end());
    }
    inputs.insert(inputs.end(), {request.target.user_template, request.project_file});

    StagedFiles staged;
    staged.lock(folder);
    const FolderPlan plan(*made, folder, progress);
    OutputFiles written{.warnings = plan.preview.warnings, .notes = made->notes};
    const Dependencies dependencies = request.depfile.empty() ? Dependencies() : dependencies_among(inputs);
    const InputFiles guarded(inputs);
    for (const ExportPreview::File& file : plan.preview.files) {
        if (file.state != FileState::Same) {
            guarded.require_safe_from(folder / file.name);
        }
    }
    request.force ? append(written.warnings, plan.preview.refusals) : require_no_refusals(plan.preview.refusals);
    if (!request.depfile.empty()) {
        guarded.require_safe_from(request.depfile);
        staged.add(written.files.emplace_back(request.depfile), depfile_text(folder / table_name, dependencies));
    }
    std::ranges::move(plan.stage(staged, progress), std::back_inserter(written.files));
    staged.commit();
    bring_up_to_date(folder / table_name, dependencies);
    return written;
}

OutputFiles write_id_table(const Project& project, const Path& file) {
    StagedFiles staged;
    staged.add(file, id_table_text(project));
    return {staged.commit()};
}

}  // namespace mipwright
