#pragma once

#include "shell/file_commands.h"

namespace mipwright {

// Exports, and the command lines that do the same.
class ExportCommands {
public:
    explicit ExportCommands(FileCommands& files) : files_(files) {}

    void run(Command command);
    void save_output(const Frame::Output& output);
    void copy_command_line(Workspace workspace);

private:
    void export_atlas();
    void export_mips();
    [[nodiscard]] Path usual_export_folder() const;
    [[nodiscard]] Path usual_mips_folder() const;
    [[nodiscard]] Path usual_cook_folder() const;
    void copy_cook_command();
    void copy_line(const std::string& line, bool says_all);
    [[nodiscard]] std::string texture_command(const LooseTexture& texture, Workspace workspace) const;
    [[nodiscard]] std::string atlas_command(Workspace workspace) const;

    FileCommands& files_;
    MipsExportChoices mips_export_;
};

}  // namespace mipwright
