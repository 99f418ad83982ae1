// Starting an atlas from a source, and adding to one.

#include "base/text.h"
#include "codecs/codecs.h"
#include "importers/importers.h"
#include "platform/files.h"
#include "shell/file_commands.h"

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
            images[from_working_folder(path).parent_path()].insert(path.filename());
        }
    }
    for (const auto& [folder, names] : images) {
        sources.push_back({.path = folder, .only = names});
    }
    return sources;
}

}  // namespace

void FileCommands::drop(const std::vector<Path>& paths, Workspace workspace) {
    const Project& project = document_.project();
    const auto is_source = [&](const Path& path) {
        return source_kind_of(path) || (workspace == Workspace::Atlas && has_image_extension(path));
    };
    if (!project.cells->empty() && paths.size() == 1 && is_id_table(paths.front())) {
        dialogs_.open(choice_dialog(
            "Import IDs",
            fmt::format(
                "Give blocks the IDs in {}? Others that are in the way get new ones. Saved worlds depend on IDs.",
                paths.front().filename().string()),
            {{"Import", [this, paths] { document_.import_ids(paths.front()); }}}));
    } else if (!project.cells->empty() && !project.keeps_layout() && !document_.is_sample() &&
               std::ranges::all_of(paths, is_source)) {
        offer_to_add(paths);
    } else {
        open(paths);
    }
}

void FileCommands::ask_what_folder_holds(const std::vector<Path>& paths, const Path& folder,
                                         const FolderSurvey& survey) {
    std::vector<Path> images = survey.images;
    std::ranges::remove_copy_if(paths, std::back_inserter(images), Document::replaces_project);
    std::vector<Choice> choices{{"Tiles", [this, paths] { open_as_named(paths); }},
                                {"Textures", [this, images] { open_as_named(images); }}};
    if (survey.use == FolderSurvey::Use::LikelyTiles) {
        std::ranges::reverse(choices);
    }
    dialogs_.open(choice_dialog(
        "Tiles or textures?",
        fmt::format(
            "{} holds {} of about {}×{}. Tiles become the blocks of one atlas. Textures each get their own mips.",
            resolved(folder).filename().string(), counted(survey.images.size(), "image"), survey.usual_size.width,
            survey.usual_size.height),
        choices));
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
                .title = "New atlas from a folder of tiles or a pack",
                .main_label = "Use folder",
                .note = std::string(info_of(Command::OpenTiles).tip) + ".",
                .lists_file = has_image_extension,
                .on_chosen = [this](const Path& folder) { open_as_named({folder}); }});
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

void FileCommands::browse_for_ids() {
    browse({.title = "Import a game's IDs",
            .main_label = "Import",
            .note = "A table with the columns id and name. Blocks that it does not list, and that are in the way, get "
                    "new IDs.",
            .lists_file = is_id_table,
            .on_chosen = [this](const Path& table) { document_.import_ids(table); }});
}

}  // namespace mipwright
