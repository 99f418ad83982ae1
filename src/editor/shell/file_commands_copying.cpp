// "Copy as command line": the command that does what the workspace shows.

#include "base/text.h"
#include "pipeline/baking.h"
#include "pipeline/command_lines.h"
#include "platform/files.h"
#include "project/project_file.h"
#include "shell/file_commands.h"

#include <SDL_clipboard.h>
#include <fmt/core.h>

namespace mipwright {

std::string FileCommands::texture_command(const LooseTexture& texture, Workspace workspace) const {
    if (workspace == Workspace::Distance) {
        return check_command(texture);
    }
    const Path folder = typed_path(mips_export_.folder.empty() ? usual_mips_folder().string() : mips_export_.folder,
                                   resolved(document_.file().parent_path()));
    const Path name =
        fmt::format("{}.{}", texture.path.stem().string(), name_in(container_names, mips_export_.container));
    return mips_command(mips_export_.applied_to(texture), folder / name,
                        mips_export_.zstd && mips_export_.container == Container::Ktx2);
}

std::string FileCommands::atlas_command(Workspace workspace) const {
    const Project& project = document_.project();
    const Settings& stored = document_.saved().settings;
    const Path file = document_.is_sample() ? sample_ : document_.file();
    if (file.empty()) {
        return new_atlas_command(last_folder_ / (document_.name() + std::string(project_extension)),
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

void FileCommands::copy_command_line(Workspace workspace) {
    const Project& project = document_.project();
    const LooseTexture* texture =
        workspace == Workspace::Atlas ? nullptr : project.find_texture(document_.selection().subject.texture);
    const std::string line = texture != nullptr ? texture_command(*texture, workspace) : atlas_command(workspace);
    SDL_SetClipboardText(line.c_str());
    document_.notices().confirm("Copied: " + line);
    if (texture == nullptr && !flags_can_say(document_.saved(), project)) {
        document_.notices().post(
            warning({}, "The command lacks edits that no flag can express", "save the project, and copy it again"));
    }
}

}  // namespace mipwright
