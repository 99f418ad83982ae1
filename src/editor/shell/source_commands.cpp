#include "shell/source_commands.h"

#include "base/text.h"
#include "codecs/codecs.h"
#include "importers/importers.h"
#include "importers/mesh_files.h"
#include "platform/files.h"

#include <fmt/core.h>

#include <algorithm>

namespace mipwright {

namespace {

const std::vector<std::string> id_table_extensions{".csv", ".tsv", ".txt"};

bool is_id_table(const Path& file) {
    return std::ranges::count(id_table_extensions, lower_case_extension(file)) > 0;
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

void SourceCommands::drop(const std::vector<Path>& paths, const Frame& frame) {
    const Workspace workspace = frame.workspace;
    const std::optional<CellId> onto = frame.cell_under_pointer;
    const bool is_one_image = paths.size() == 1 && has_image_extension(paths.front());
    const Project& project = files_.document.project();
    const auto is_source = [&](const Path& path) {
        return has_image_extension(path) || has_mesh_extension(path) ? workspace == Workspace::Atlas
                                                                     : source_kind_of(path).has_value();
    };
    if (workspace == Workspace::Library && std::ranges::all_of(paths, is_folder)) {
        std::ranges::for_each(paths, [&](const Path& folder) { files_.add_texture_folder(folder); });
    } else if (!project.cells->empty() && paths.size() == 1 && is_id_table(paths.front())) {
        offer_ids(paths.front());
    } else if (frame.level_under_pointer && is_one_image) {
        files_.document.paint_level(*frame.level_under_pointer, paths.front());
    } else if (onto && is_one_image && !project.keeps_layout()) {
        replace_picture_of(*onto, paths.front());
    } else if (!project.cells->empty() && !project.keeps_layout() && !files_.document.is_sample() &&
               std::ranges::all_of(paths, is_source)) {
        offer_to_add(paths);
    } else {
        files_.open(paths);
    }
}

void SourceCommands::offer_to_add(const std::vector<Path>& paths) {
    const bool only_images = std::ranges::none_of(paths, replaces_project);
    std::vector<Choice> choices{
        {only_images ? "Only inspect" : "Start a new atlas", [this, paths] { files_.open(paths); }}};
    if (only_images && paths.size() == 1 && !has_mesh_extension(paths.front())) {
        choices.push_back({"Cut as a sheet…", [this, paths] {
                               files_.dialogs.open(sheet_dialog(files_.document, paths.front(), true,
                                                                files_.showing(Workspace::Atlas)));
                           }});
    }
    choices.push_back(
        {"Add", [this, paths] { files_.document.add_sources(sources_at(paths), files_.showing(Workspace::Atlas)); }});
    const std::string what =
        paths.size() == 1 ? resolved(paths.front()).filename().string() : counted(paths.size(), "file");
    files_.dialogs.open(choice_dialog(
        "Add to the atlas",
        fmt::format("Add {} to {}? The blocks that it has keep their IDs.", what, files_.document.name()), choices));
}

void SourceCommands::browse_to_add(Command command) {
    const bool is_folder = command == Command::AddFolder;
    files_.browse({.kind = is_folder ? BrowseRequest::Kind::Folder : BrowseRequest::Kind::Open,
                   .title = is_folder ? "Add a folder to the atlas" : "Add a file to the atlas",
                   .main_label = is_folder ? "Use folder" : "Next",
                   .note = std::string(info_of(command).tip) + ".",
                   .extensions = source_extensions(),
                   .on_chosen = [this](const Path& path) {
                       if (source_kind_of(path)) {
                           files_.document.add_sources(sources_at({path}), files_.showing(Workspace::Atlas));
                       } else {
                           offer_to_add({path});
                       }
                   }});
}

void SourceCommands::browse_for_source(SourceKind kind) {
    if (kind == SourceKind::Tiles) {
        files_.browse({.kind = BrowseRequest::Kind::Folder,
                       .title = "New atlas from a folder of tiles or a pack",
                       .main_label = "Use folder",
                       .note = std::string(info_of(Command::OpenTiles).tip) + ".",
                       .extensions = image_extensions(),
                       .on_chosen = [this](const Path& folder) { files_.open_as_named({folder}); }});
        return;
    }
    files_.browse({.title = "Choose a sheet",
                   .main_label = "Next",
                   .note = readable_formats() + ".",
                   .extensions = image_extensions(),
                   .on_chosen = [this](const Path& sheet) {
                       files_.unless_work_is_lost([this, sheet] {
                           files_.dialogs.open(
                               sheet_dialog(files_.document, sheet, false, files_.showing(Workspace::Atlas)));
                       });
                   }});
}

// It goes below the first pack that lacks a texture, or else the first pack.
void SourceCommands::browse_for_base(BrowseRequest::Kind kind) {
    const auto add = [this](const Path& base) {
        const Project& project = files_.document.project();
        const auto need_of = [&](const Source& source) {
            const auto is_lacking = [&](const Cell& cell) {
                return &project.sources[cell.source] == &source && project.is_borrowed(cell);
            };
            return std::pair(source.kind == SourceKind::Pack, std::ranges::any_of(*project.cells, is_lacking));
        };
        Source pack = *std::ranges::max_element(project.sources, {}, need_of);
        pack.bases.push_back(base);
        files_.document.add_sources({pack});
    };
    files_.browse({.kind = kind,
                   .title = "Add a base pack",
                   .main_label = kind == BrowseRequest::Kind::Folder ? "Use folder" : "Add",
                   .note = "Only what the pack borrows is taken from it.",
                   .extensions = {zip_extensions.begin(), zip_extensions.end()},
                   .on_chosen = add});
}

void SourceCommands::browse_for_ids() {
    files_.browse({.title = "Import a game's IDs",
                   .main_label = "Import",
                   .note = "A table with the columns id and name. Further ones become the group, and properties.",
                   .extensions = id_table_extensions,
                   .on_chosen = [this](const Path& table) { offer_ids(table); }});
}

void SourceCommands::offer_ids(const Path& table) {
    files_.document.preview_ids(table, [this, table](const AppliedIds& preview) {
        files_.dialogs.open(id_import_dialog(preview, table, [this, table] { files_.document.import_ids(table); }));
    });
}

void SourceCommands::replace_picture_of(CellId cell, const Path& file) {
    files_.document.change_sources("Replace picture",
                                   [cell, file](const Project& project, ImageCache& images, Progress& progress) {
                                       return replace_picture(project, cell, file, images, progress);
                                   });
}

void SourceCommands::browse_to_repoint() {
    const int index = files_.document.selection().source;
    const Source& source = files_.document.project().sources.at(index);
    files_.browse({.kind = browsing_for(source),
                   .title = "Repoint " + source.path.filename().string(),
                   .main_label = "Repoint",
                   .note = "Tiles are matched by name, or by their pictures. Every block keeps its ID.",
                   .extensions = source_extensions(),
                   .on_chosen = [this, index](const Path& path) {
                       files_.document.change_sources(
                           "Repoint source",
                           [index, path](const Project& project, ImageCache& images, Progress& progress) {
                               return repoint_source(project, index, path, images, progress);
                           });
                   }});
}

void SourceCommands::run_on_selection(Command command) {
    Document& document = files_.document;
    const Cell* cell = document.selection().cell_in(document.project());
    const int source = document.selection().source;
    switch (command) {
    case Command::ReplacePicture:
        files_.browse({.title = "Another picture for " + cell->name,
                       .main_label = "Replace",
                       .note = "The cell keeps its name and its faces. You can also drop a file onto it in the page.",
                       .extensions = image_extensions(),
                       .on_chosen = [this, id = cell->id](const Path& file) { replace_picture_of(id, file); }});
        break;
    case Command::RestorePicture:
        document.change_sources("Restore picture",
                                [id = cell->id](const Project& project, ImageCache& images, Progress& progress) {
                                    return restore_picture(project, id, images, progress);
                                });
        break;
    case Command::OpenInPainter:
        hand_to_system(document.project().image_of(*cell));
        break;
    case Command::ShowInFolder:
        hand_to_system(document.project().image_of(*cell).parent_path());
        break;
    case Command::ShowSourceFolder: {
        const Path& path = document.project().sources.at(source).path;
        hand_to_system(is_folder(path) ? path : path.parent_path());
        break;
    }
    case Command::RepointSource:
        browse_to_repoint();
        break;
    case Command::RestoreRemoved:
        document.change_sources("Bring back cells",
                                [source](const Project& project, ImageCache& images, Progress& progress) {
                                    return restore_removed(project, source, images, progress);
                                });
        break;
    default:
        break;
    }
}

void SourceCommands::run(Command command) {
    switch (command) {
    case Command::OpenTiles:
        browse_for_source(SourceKind::Tiles);
        break;
    case Command::OpenSheet:
        browse_for_source(SourceKind::Sheet);
        break;
    case Command::AddFile:
    case Command::AddFolder:
        browse_to_add(command);
        break;
    case Command::AddBase:
        files_.dialogs.open(choice_dialog(
            "Add a base pack", "A mod borrows textures and models from the game, or from another pack. Where are they?",
            {{"In a folder…", [this] { browse_for_base(BrowseRequest::Kind::Folder); }},
             {"In a JAR or ZIP…", [this] { browse_for_base(BrowseRequest::Kind::Open); }}}));
        break;
    case Command::Sync:
        files_.document.sync();
        break;
    case Command::ImportIds:
        browse_for_ids();
        break;
    default:
        run_on_selection(command);
    }
}

}  // namespace mipwright
