#include "shell/export_commands.h"

#include "base/text.h"
#include "pipeline/baking.h"
#include "platform/files.h"

namespace mipwright {

Path ExportCommands::usual_export_folder() const {
    return (files_.document.file().empty() ? files_.last_folder : files_.document.file().parent_path()) /
           (files_.document.name() + "_export");
}

Path ExportCommands::usual_mips_folder() const {
    return (files_.document.is_sample() ? files_.last_folder
                                        : holder_of(files_.document.selection().subject.texture).parent_path()) /
           "mips";
}

Path ExportCommands::usual_cook_folder() const {
    const Document& document = files_.document;
    const std::vector<TextureFolder>& folders = document.project().texture_folders;
    const Path beside =
        !document.file().empty() ? document.file() : (folders.empty() ? files_.last_folder / "" : folders.front().path);
    return beside.parent_path() / (document.name() + "_cooked");
}

void ExportCommands::export_atlas() {
    files_.dialogs.open(export_dialog(files_.document, files_.dialogs, usual_export_folder().string()));
}

void ExportCommands::export_mips() {
    if (mips_export_.folder.empty()) {
        mips_export_.folder = usual_mips_folder().string();
    }
    files_.dialogs.open(mips_export_dialog(files_.document, files_.dialogs, mips_export_));
}

void ExportCommands::save_output(const Frame::Output& output) {
    const std::vector<std::string> extensions =
        output.extensions.empty() ? std::vector{output.name.extension().string()} : output.extensions;
    files_.browse(
        {.kind = BrowseRequest::Kind::Save,
         .title = output.title,
         .main_label = "Save",
         .name = output.name.string(),
         .extensions = extensions,
         .on_chosen = [this, write = output.write](const Path& file) { files_.document.export_file(file, write); }});
}

void ExportCommands::run(Command command) {
    switch (command) {
    case Command::ExportIds:
        save_output({"Export the IDs", files_.document.name() + "_ids.csv",
                     [project = files_.document.project()](const Path& file, Progress& /*progress*/) {
                         return write_id_table(project, file);
                     }});
        break;
    case Command::Export:
        export_atlas();
        break;
    case Command::ExportAll:
        files_.document.project().targets.empty() ? export_atlas() : files_.document.export_all();
        break;
    case Command::Cook:
        files_.dialogs.open(cook_dialog(files_.document, files_.dialogs, usual_cook_folder()));
        break;
    case Command::ExportMips:
        export_mips();
        break;
    default:
        break;
    }
}

}  // namespace mipwright
