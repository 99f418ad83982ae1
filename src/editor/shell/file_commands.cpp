#include "shell/file_commands.h"

#include "base/text.h"
#include "codecs/codecs.h"
#include "importers/importers.h"
#include "pipeline/export.h"
#include "platform/files.h"
#include "project/project_file.h"

#include <fmt/core.h>

#include <algorithm>

namespace mipwright {

FileCommands::FileCommands(Document& document, Preferences& preferences, Dialogs& dialogs, Path sample,
                           std::function<void(Workspace)> show)
    : document_(document), preferences_(preferences), dialogs_(dialogs), sample_(std::move(sample)),
      show_(std::move(show)), last_folder_(resolved(".")) {}

Document::Then FileCommands::showing(Workspace workspace) const {
    return [this, workspace] { show_(workspace); };
}

void FileCommands::unless_work_is_lost(const Document::Then& proceed) {
    constexpr const char* title = "Unsaved work";
    if (!document_.has_unsaved_work()) {
        proceed();
    } else if (dialogs_.top() == nullptr || dialogs_.top()->title() != title) {
        // An edit made while the save ran is unsaved again, so the question is asked again.
        dialogs_.open(
            choice_dialog(title, document_.name() + " has changes that are not saved. Save them first?",
                          {{"Discard changes", proceed},
                           {"Save", [this, proceed] { save([this, proceed] { unless_work_is_lost(proceed); }); }}}));
    }
}

void FileCommands::browse(BrowseRequest request) {
    if (request.folder.empty()) {
        request.folder = last_folder_;
    }
    request.on_chosen = [this, on_chosen = request.on_chosen](const Path& path) {
        last_folder_ = path.parent_path();
        on_chosen(path);
    };
    dialogs_.open(file_browser(std::move(request)));
}

void FileCommands::remember(const Path& path) {
    preferences_.remember(path);
    last_folder_ = resolved(path).parent_path();
}

void FileCommands::open(const std::vector<Path>& paths) {
    const auto main = std::ranges::find_if(paths, Document::replaces_project);
    if (main == paths.end() || source_kind_of(*main) != SourceKind::Tiles) {
        open_as_named(paths);
        return;
    }
    document_.survey_folder(*main, [this, paths, folder = *main](const FolderSurvey& survey) {
        survey.use == FolderSurvey::Use::SurelyTiles ? open_as_named(paths)
                                                     : ask_what_folder_holds(paths, folder, survey);
    });
}

void FileCommands::open_as_named(const std::vector<Path>& paths) {
    const auto main = std::ranges::find_if(paths, Document::replaces_project);
    if (main == paths.end()) {
        document_.open(paths, [this, first = paths.front()] {
            remember(first);
            show_(Workspace::Mips);
        });
        return;
    }
    unless_work_is_lost([this, paths, path = *main] {
        document_.open(paths, [this, path] {
            remember(path);
            show_(document_.project().cells->empty() ? Workspace::Mips : Workspace::Atlas);
        });
    });
}

void FileCommands::save(const Document::Then& then) {
    if (document_.file().empty()) {
        save_as(then);
    } else if (document_.would_overwrite_changes()) {
        dialogs_.open(choice_dialog(
            "The project has changed on disk",
            fmt::format("Something else has written {} since it was opened. Overwriting it loses those changes.",
                        document_.file().filename().string()),
            {{"Overwrite", [this, then] { document_.save(document_.file(), then, true); }},
             {"Save as…", [this, then] { save_as(then); }}}));
    } else {
        document_.save(document_.file(), then);
    }
}

void FileCommands::save_as(const Document::Then& then) {
    browse({.kind = BrowseRequest::Kind::Save,
            .title = "Save the project",
            .main_label = "Save",
            .note = document_.is_sample()
                        ? "The sample stays as it is. Your copy gets its own folder of images, beside the project."
                        : "The project refers to its images by relative path, so keep them together.",
            .folder = document_.file().parent_path(),
            .name = document_.name() + std::string(project_extension),
            .extensions = {std::string(project_extension)},
            .lists_file = has_project_extension,
            .on_chosen = [this, then](const Path& file) {
                document_.save(
                    file,
                    [this, file, then] {
                        remember(file);
                        if (then) {
                            then();
                        }
                    },
                    true);
            }});
}

Path FileCommands::usual_export_folder() const {
    return (document_.file().empty() ? last_folder_ : document_.file().parent_path()) / (document_.name() + "_export");
}

Path FileCommands::usual_mips_folder() const {
    return (document_.is_sample() ? last_folder_ : document_.selection().subject.texture.parent_path()) / "mips";
}

void FileCommands::export_atlas() {
    dialogs_.open(export_dialog(document_, dialogs_, usual_export_folder().string()));
}

void FileCommands::export_mips() {
    if (mips_export_.folder.empty()) {
        mips_export_.folder = usual_mips_folder().string();
    }
    dialogs_.open(mips_export_dialog(document_, dialogs_, mips_export_));
}

void FileCommands::save_output(const Frame::Output& output) {
    const std::string extension = output.name.extension().string();
    browse({.kind = BrowseRequest::Kind::Save,
            .title = output.title,
            .main_label = "Save",
            .name = output.name.string(),
            .extensions = {extension},
            .lists_file = [extension](const Path& file) { return lower_case_extension(file) == extension; },
            .on_chosen = [this, write = output.write](const Path& file) { document_.export_file(file, write); }});
}

void FileCommands::run(Command command) {
    switch (command) {
    case Command::New:
        unless_work_is_lost([this] { document_.start_new(); });
        break;
    case Command::Open:
        browse({.title = "Open a project or an image",
                .main_label = "Open",
                .note = fmt::format(
                    "A project, a Tiled tileset or a zipped pack replaces this one. An image ({}) is added to it.",
                    readable_formats()),
                .lists_file =
                    [](const Path& file) {
                        return has_image_extension(file) || has_project_extension(file) || source_kind_of(file);
                    },
                .on_chosen = [this](const Path& file) { open({file}); },
                .on_all_images = [this](const std::vector<Path>& files) { open(files); }});
        break;
    case Command::OpenTiles:
        browse_for_source(SourceKind::Tiles);
        break;
    case Command::OpenSheet:
        browse_for_source(SourceKind::Sheet);
        break;
    case Command::OpenTestPattern:
        unless_work_is_lost([this] { document_.import({.kind = SourceKind::TestPattern}, showing(Workspace::Atlas)); });
        break;
    case Command::OpenSample:
        unless_work_is_lost([this] { document_.open_sample(sample_, showing(Workspace::Atlas)); });
        break;
    case Command::AddFile:
    case Command::AddFolder:
        browse_to_add(command);
        break;
    case Command::Sync:
        document_.sync();
        break;
    case Command::ImportIds:
        browse_for_ids();
        break;
    case Command::ExportIds:
        save_output({"Export the IDs", document_.name() + "_ids.csv",
                     [project = document_.project()](const Path& file, Progress& /*progress*/) {
                         return write_id_table(project, file);
                     }});
        break;
    case Command::Save:
        save({});
        break;
    case Command::SaveAs:
        save_as({});
        break;
    case Command::Export:
        export_atlas();
        break;
    case Command::ExportAll:
        document_.project().targets.empty() ? export_atlas() : document_.export_all();
        break;
    case Command::ExportMips:
        export_mips();
        break;
    case Command::ReloadImages:
        document_.reload_images();
        break;
    case Command::Quit:
        unless_work_is_lost([this] { wants_to_quit_ = true; });
        break;
    default:
        break;
    }
}

}  // namespace mipwright
