// The command lines that do what the editor would.

#include "pipeline/command_lines.h"
#include "pipeline/scene.h"
#include "project/project_file.h"
#include "shell/export_commands.h"

#include <SDL_clipboard.h>
#include <fmt/core.h>

namespace mipwright {

std::string ExportCommands::texture_command(const LooseTexture& texture, Workspace workspace) const {
    if (workspace == Workspace::Distance) {
        const std::shared_ptr<const IndexedMesh> model = files_.document.scene().mesh();
        const int index = model && files_.document.selection().is_on_model ? model->find_texture(texture.path) : -1;
        return index >= 0
                   ? check_command(model->file, differences(texture_of(*model, index).settings(), texture.settings()))
                   : check_command(texture);
    }
    const Path folder = typed_path(mips_export_.folder.empty() ? usual_mips_folder().string() : mips_export_.folder,
                                   files_.document.folder());
    const Path name =
        fmt::format("{}.{}", texture.path.stem().string(), name_in(container_names, mips_export_.container));
    return mips_command(mips_export_.applied_to(texture), folder / name,
                        mips_export_.zstd && mips_export_.container == Container::Ktx2);
}

std::string ExportCommands::atlas_command(Workspace workspace) const {
    const Project& project = files_.document.project();
    const Settings& stored = files_.document.saved().settings;
    const Path file = files_.document.is_sample() ? files_.sample : files_.document.file();
    if (file.empty()) {
        return new_atlas_command(files_.last_folder / (files_.document.name() + std::string(project_extension)),
                                 differences(stored, project.settings), project.sources.front());
    }
    if (workspace == Workspace::Distance) {
        return check_command(file, differences(stored, project.settings));
    }
    const ExportTarget target = project.targets.empty() ? ExportTarget{usual_export_folder(), project.settings.exports}
                                                        : project.targets.front();
    Settings settings = project.settings;
    settings.exports = target.settings;
    return export_command(file, differences(stored, settings), target);
}

void ExportCommands::copy_cook_command() {
    const Document& document = files_.document;
    const Project& project = document.project();
    const bool is_saved = !document.file().empty();
    const Project start =
        is_saved ? document.saved()
                 : Project{.texture_folders = {project.texture_folders.empty() ? TextureFolder()
                                                                               : project.texture_folders.front()}};
    const std::string line = cook_command(is_saved ? document.file() : start.texture_folders.front().path,
                                          differences({.cook = start.settings.cook}, {.cook = project.settings.cook}),
                                          project.cook_folder.empty() ? usual_cook_folder() : project.cook_folder);
    copy_line(line, start.rules == project.rules && start.textures == project.textures &&
                        start.texture_folders == project.texture_folders);
}

void ExportCommands::copy_line(const std::string& line, bool says_all) {
    SDL_SetClipboardText(line.c_str());
    files_.document.notices().confirm("Copied: " + line);
    if (!says_all) {
        files_.document.notices().post(
            warning({}, "The command lacks edits that no flag can express", "save the project, and copy it again"));
    }
}

void ExportCommands::copy_command_line(Workspace workspace) {
    if (workspace == Workspace::Library) {
        copy_cook_command();
        return;
    }
    const Project& project = files_.document.project();
    const std::optional<LooseTexture> texture =
        workspace == Workspace::Atlas ? std::nullopt : project.texture_at(files_.document.selection().subject.texture);
    copy_line(texture ? texture_command(*texture, workspace) : atlas_command(workspace),
              texture || flags_can_say(files_.document.saved(), project));
}

}  // namespace mipwright
