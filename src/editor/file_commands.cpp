#include "file_commands.h"

#include "base/files.h"
#include "base/text.h"
#include "codecs/codecs.h"
#include "document/recovery.h"
#include "importers/importers.h"
#include "panes.h"
#include "project/project_file.h"

#include <fmt/core.h>

#include <algorithm>

namespace mipwright {

namespace {

bool is_id_table(const Path& file) {
    const std::string extension = lower_case_extension(file);
    return extension == ".csv" || extension == ".tsv" || extension == ".txt";
}

// Loose images of one folder make one source.
std::vector<Source> sources_at(const std::vector<Path>& paths) {
    std::vector<Source> sources;
    std::map<Path, std::set<Path>> images;
    for (const Path& path : paths) {
        if (const std::optional<SourceKind> kind = source_kind_of(path)) {
            sources.push_back({*kind, path});
        } else {
            images[std::filesystem::absolute(path).parent_path()].insert(path.filename());
        }
    }
    for (const auto& [folder, names] : images) {
        sources.push_back({.path = folder, .only = names});
    }
    return sources;
}

}  // namespace

FileCommands::FileCommands(Document& document, Dialogs& dialogs, Path sample, std::function<void(Workspace)> show)
    : document_(document), dialogs_(dialogs), sample_(std::move(sample)), show_(std::move(show)),
      last_folder_(resolved(".")) {}

Document::Then FileCommands::showing(Workspace workspace) const {
    return [this, workspace] { show_(workspace); };
}

void FileCommands::unless_work_is_lost(const Document::Then& proceed) {
    if (!document_.has_unsaved_work()) {
        proceed();
    } else if (dialogs_.top() == nullptr || dialogs_.top()->title() != unsaved_prompt_title) {
        // An edit made while the save ran is unsaved again, so the question is asked again.
        dialogs_.open(unsaved_prompt(
            document_.name(), [this, proceed] { save([this, proceed] { unless_work_is_lost(proceed); }); }, proceed));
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

void FileCommands::open(const std::vector<Path>& paths) {
    if (std::ranges::none_of(paths, Document::replaces_project)) {
        document_.open(paths, [this] { show_(Workspace::Mips); });
        return;
    }
    unless_work_is_lost([this, paths] {
        document_.open(paths,
                       [this] { show_(document_.project().cells->empty() ? Workspace::Mips : Workspace::Atlas); });
    });
}

void FileCommands::drop(const std::vector<Path>& paths, Workspace workspace) {
    const Project& project = document_.project();
    const auto is_source = [&](const Path& path) {
        return source_kind_of(path) || (workspace == Workspace::Atlas && has_image_extension(path));
    };
    if (!project.cells->empty() && paths.size() == 1 && is_id_table(paths.front())) {
        dialogs_.open(choice_dialog(
            "Import IDs",
            fmt::format("Give blocks the IDs in {}? Saved worlds depend on them.", paths.front().filename().string()),
            {{"Import", [this, paths] { document_.import_ids(paths.front()); }}}));
    } else if (!project.cells->empty() && !project.keeps_layout() && !document_.is_sample() &&
               std::ranges::all_of(paths, is_source)) {
        offer_to_add(paths);
    } else {
        open(paths);
    }
}

void FileCommands::offer_to_add(const std::vector<Path>& paths) {
    const bool only_images = std::ranges::none_of(paths, Document::replaces_project);
    std::vector<Choice> choices{{only_images ? "Only inspect" : "Start a new atlas", [this, paths] { open(paths); }}};
    if (only_images && paths.size() == 1) {
        choices.push_back({"Cut as a sheet…", [this, paths] {
                               dialogs_.open(sheet_dialog(document_, paths.front(), true, showing(Workspace::Atlas)));
                           }});
    }
    choices.push_back({"Add", [this, paths] { document_.add_sources(sources_at(paths), showing(Workspace::Atlas)); }});
    const std::string what =
        paths.size() == 1 ? resolved(paths.front()).filename().string() : counted(paths.size(), "file");
    dialogs_.open(choice_dialog(
        "Add to the atlas", fmt::format("Add {} to {}? The blocks that it has keep their IDs.", what, document_.name()),
        choices));
}

void FileCommands::browse_to_add(Command command) {
    const bool is_folder = command == Command::AddFolder;
    browse({.kind = is_folder ? BrowseRequest::Kind::Folder : BrowseRequest::Kind::Open,
            .title = is_folder ? "Add a folder to the atlas" : "Add a file to the atlas",
            .main_label = is_folder ? "Use folder" : "Next",
            .note = std::string(info_of(command).tip) + ".",
            .lists_file = [](const Path& file) { return has_image_extension(file) || source_kind_of(file); },
            .on_chosen =
                [this](const Path& path) {
                    if (source_kind_of(path)) {
                        document_.add_sources(sources_at({path}), showing(Workspace::Atlas));
                    } else {
                        offer_to_add({path});
                    }
                }});
}

void FileCommands::browse_for_source(SourceKind kind) {
    if (kind == SourceKind::Tiles) {
        browse({.kind = BrowseRequest::Kind::Folder,
                .title = "New atlas from a folder of tiles",
                .main_label = "Use folder",
                .note = std::string(info_of(Command::OpenTiles).tip) + ".",
                .lists_file = has_image_extension,
                .on_chosen = [this](const Path& folder) {
                    unless_work_is_lost([this, folder] {
                        document_.import({source_kind_of(folder).value_or(SourceKind::Tiles), folder},
                                         showing(Workspace::Atlas));
                    });
                }});
        return;
    }
    browse({.title = "Choose a sheet",
            .main_label = "Next",
            .note = readable_formats() + ".",
            .lists_file = has_image_extension,
            .on_chosen = [this](const Path& sheet) {
                unless_work_is_lost(
                    [this, sheet] { dialogs_.open(sheet_dialog(document_, sheet, false, showing(Workspace::Atlas))); });
            }});
}

void FileCommands::save(const Document::Then& then) {
    if (document_.file().empty()) {
        save_as(then);
    } else if (document_.would_overwrite_changes()) {
        dialogs_.open(choice_dialog(
            "The project has changed on disk",
            fmt::format("Something else has written {} since it was opened. Overwriting it loses those changes.",
                        document_.file().filename().string()),
            {{"Overwrite", [this, then] { document_.save(document_.file(), then); }},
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
            .on_chosen = [this, then](const Path& file) { document_.save(file, then); }});
}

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

void FileCommands::export_atlas() {
    const Path beside = document_.file().empty() ? last_folder_ : document_.file().parent_path();
    dialogs_.open(export_dialog(document_, dialogs_, (beside / (document_.name() + "_export")).string()));
}

void FileCommands::export_mips() {
    if (mips_export_.folder.empty()) {
        const Path beside = document_.is_sample() ? last_folder_ : document_.selection().subject.texture.parent_path();
        mips_export_.folder = (beside / "mips").string();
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
                .on_chosen = [this](const Path& file) { open({file}); }});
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
        browse({.title = "Import a game's IDs",
                .main_label = "Import",
                .note = "A table with the columns id and name, and optionally all, top, bottom and side. Saved worlds "
                        "depend on IDs.",
                .lists_file = is_id_table,
                .on_chosen = [this](const Path& table) { document_.import_ids(table); }});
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
