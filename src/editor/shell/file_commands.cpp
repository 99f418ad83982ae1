#include "shell/file_commands.h"

#include "base/text.h"
#include "codecs/codecs.h"
#include "importers/importers.h"
#include "importers/mesh_files.h"
#include "platform/files.h"
#include "project/project_file.h"

#include <SDL.h>
#include <fmt/core.h>

#include <algorithm>

namespace mipwright {
namespace {

std::vector<std::string> openable_extensions() {
    std::vector<std::string> all = source_extensions();
    all.emplace_back(project_extension);
    return all;
}

}  // namespace

void hand_to_system(const Path& path) {
    if (!stamp_of(path).exists || SDL_OpenURL(path.string().c_str()) != 0) {
        throw InputError(path,
                         stamp_of(path).exists ? "the system has no program to open it with" : "it does not exist");
    }
}

BrowseRequest::Kind browsing_for(const Source& source) {
    const bool is_folder =
        (source.kind == SourceKind::Tiles || source.kind == SourceKind::Pack) && !has_zip_extension(source.path);
    return is_folder ? BrowseRequest::Kind::Folder : BrowseRequest::Kind::Open;
}

FileCommands::FileCommands(Document& edited, Preferences& preferences, Dialogs& stack, Path sample_file,
                           std::function<void(Workspace)> show)
    : document(edited), dialogs(stack), sample(std::move(sample_file)), last_folder(resolved(".")),
      preferences_(preferences), show_(std::move(show)) {}

Document::Then FileCommands::showing(Workspace workspace) const {
    return [this, workspace] { show_(workspace); };
}

void FileCommands::unless_work_is_lost(const Document::Then& proceed) {
    constexpr const char* title = "Unsaved work";
    if (!document.has_unsaved_work()) {
        proceed();
    } else if (dialogs.top() == nullptr || dialogs.top()->title() != title) {
        // An edit made while the save ran is unsaved again, so the question is asked again.
        dialogs.open(
            choice_dialog(title, document.name() + " has changes that are not saved. Save them first?",
                          {{"Discard changes", proceed},
                           {"Save", [this, proceed] { save([this, proceed] { unless_work_is_lost(proceed); }); }}}));
    }
}

void FileCommands::browse(BrowseRequest request) {
    if (request.folder.empty()) {
        request.folder = last_folder;
    }
    request.on_chosen = [this, on_chosen = request.on_chosen](const Path& path) {
        last_folder = path.parent_path();
        on_chosen(path);
    };
    dialogs.open(file_browser(std::move(request)));
}

void FileCommands::show_project() const {
    const Project& project = document.project();
    show_(!project.cells->empty()            ? Workspace::Atlas
          : !project.texture_folders.empty() ? Workspace::Library
          : project.scene.empty()            ? Workspace::Mips
                                             : Workspace::Distance);
}

void FileCommands::add_texture_folder(const Path& folder) {
    document.add_texture_folder(folder);
    remember(folder);
    show_(Workspace::Library);
}

void FileCommands::remember(const Path& path) {
    preferences_.remember(path);
    last_folder = resolved(path).parent_path();
}

void FileCommands::open(const std::vector<Path>& paths) {
    const auto main = std::ranges::find_if(paths, replaces_project);
    if (main == paths.end() || source_kind_of(*main) != SourceKind::Tiles) {
        open_as_named(paths);
        return;
    }
    document.survey_folder(*main, [this, paths, folder = *main](const FolderSurvey& survey) {
        survey.use == FolderSurvey::Use::SurelyTiles ? open_as_named(paths)
                                                     : ask_what_folder_holds(paths, folder, survey);
    });
}

void FileCommands::compare(const Path& texture, const Path& other) {
    document.open({texture}, [this, other] {
        document.selection().compared = resolved(other);
        show_(Workspace::Mips);
    });
}

void FileCommands::choose_image(const Frame::Input& input) {
    browse({.title = input.title,
            .main_label = "Choose",
            .note = input.note,
            .extensions = image_extensions(),
            .on_chosen = [this, take = input.take](const Path& file) { take(document, resolved(file)); }});
}

void FileCommands::ask_what_folder_holds(const std::vector<Path>& paths, const Path& folder,
                                         const FolderSurvey& survey) {

    std::vector<Choice> choices{{"Tiles", [this, paths] { open_as_named(paths); }},
                                {"Textures", [this, folder] { add_texture_folder(folder); }}};
    if (survey.use == FolderSurvey::Use::LikelyTiles) {
        std::ranges::reverse(choices);
    }
    dialogs.open(choice_dialog("Tiles or textures?",
                               fmt::format("{} holds {} of about {}×{}. Tiles become the blocks of one atlas. Textures "
                                           "are audited and cooked, each with its own mips.",
                                           resolved(folder).filename().string(), counted(survey.images.size(), "image"),
                                           survey.usual_size.width, survey.usual_size.height),
                               choices));
}

void FileCommands::open_as_named(const std::vector<Path>& paths) {
    const auto main = std::ranges::find_if(paths, replaces_project);
    if (main == paths.end()) {
        document.open(paths, [this, paths] {
            remember(paths.front());
            show_(std::ranges::any_of(paths, has_mesh_extension) ? Workspace::Distance : Workspace::Mips);
        });
        return;
    }
    unless_work_is_lost([this, paths, path = *main] {
        document.open(paths, [this, path] {
            remember(path);
            show_project();
        });
    });
}

void FileCommands::save(const Document::Then& then) {
    if (document.file().empty()) {
        save_as(then);
    } else if (document.would_overwrite_changes()) {
        dialogs.open(choice_dialog(
            "The project has changed on disk",
            fmt::format("Something else has written {} since it was opened. Overwriting it loses those changes.",
                        document.file().filename().string()),
            {{"Overwrite", [this, then] { document.save(document.file(), then, true); }},
             {"Save as…", [this, then] { save_as(then); }}}));
    } else {
        document.save(document.file(), then);
    }
}

void FileCommands::save_as(const Document::Then& then) {
    browse({.kind = BrowseRequest::Kind::Save,
            .title = "Save the project",
            .main_label = "Save",
            .note = document.is_sample()
                        ? "The sample stays as it is. Your copy gets its own folder of images, beside the project."
                        : "The project refers to its images by relative path, so keep them together.",
            .folder = document.file().parent_path(),
            .name = document.name() + std::string(project_extension),
            .extensions = {std::string(project_extension)},
            .on_chosen = [this, then](const Path& file) {
                document.save(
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

void FileCommands::run(Command command) {
    switch (command) {
    case Command::New:
        unless_work_is_lost([this] { document.start_new(); });
        break;
    case Command::Open:
        browse({.title = "Open a project or an image",
                .main_label = "Open",
                .note = fmt::format(
                    "A project, a Tiled tileset or a zipped pack replaces this one. An image ({}) is added to it.",
                    readable_formats()),
                .extensions = openable_extensions(),
                .on_chosen = [this](const Path& file) { open({file}); },
                .on_all_images = [this](const std::vector<Path>& files) { open(files); }});
        break;
    case Command::OpenModel:
        browse({.title = "Open a model",
                .main_label = "Open",
                .note = "glTF, GLB or OBJ. Its textures join the list.",
                .extensions = {mesh_extensions.begin(), mesh_extensions.end()},
                .on_chosen = [this](const Path& file) { open({file}); }});
        break;
    case Command::CloseModel:
        document.apply(SetScene{});
        break;
    case Command::AddTextureFolder:
        browse({.kind = BrowseRequest::Kind::Folder,
                .title = "Add a texture folder",
                .main_label = "Use folder",
                .note = "Every image in it, and in the folders below it, is a texture.",
                .extensions = image_extensions(),
                .on_chosen = [this](const Path& folder) { add_texture_folder(folder); }});
        break;
    case Command::OpenTestPattern:
        unless_work_is_lost([this] { document.import({.kind = SourceKind::TestPattern}, showing(Workspace::Atlas)); });
        break;
    case Command::OpenSample:
        unless_work_is_lost([this] { document.open_sample(sample, showing(Workspace::Atlas)); });
        break;
    case Command::Save:
        save({});
        break;
    case Command::SaveAs:
        save_as({});
        break;
    case Command::ReloadImages:
        document.reload_images();
        break;
    case Command::Quit:
        unless_work_is_lost([this] { wants_to_quit_ = true; });
        break;
    default:
        break;
    }
}

}  // namespace mipwright
