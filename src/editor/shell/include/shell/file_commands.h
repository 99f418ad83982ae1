#pragma once

#include "dialogs/dialogs.h"
#include <set>

namespace mipwright {

// The File menu: asks for places, and asks before unsaved work is lost.
class FileCommands {
public:
    // `show` is told which workspace suits what has just been opened.
    FileCommands(Document& document, Preferences& preferences, Dialogs& dialogs, Path sample,
                 std::function<void(Workspace)> show);

    // Ignores the commands that are not its own.
    void run(Command command);

    // For arguments too.
    void open(const std::vector<Path>& paths);
    // Asks whether they are to join the atlas, where they could.
    void drop(const std::vector<Path>& paths, Workspace workspace);

    void offer_recovery(const Path& copy);
    // What the project's files call for, above every workspace.
    void draw_banners(Frame& frame);
    void save_output(const Frame::Output& output);
    void copy_command_line(Workspace workspace);

    [[nodiscard]] bool wants_to_quit() const { return wants_to_quit_; }

    // The copy that was last recovered, for whoever keeps the copies to take.
    Path recovered_copy;

private:
    void unless_work_is_lost(const Document::Then& proceed);
    // A folder is taken for tiles.
    void open_as_named(const std::vector<Path>& paths);
    void ask_what_folder_holds(const std::vector<Path>& paths, const Path& folder, const FolderSurvey& survey);
    void browse(BrowseRequest request);
    void browse_for_source(SourceKind kind);
    void offer_to_add(const std::vector<Path>& paths);
    void browse_to_add(Command command);
    void browse_for_ids();
    void remember(const Path& path);
    void save(const Document::Then& then);
    void save_as(const Document::Then& then);
    void export_atlas();
    void export_mips();
    [[nodiscard]] Path usual_export_folder() const;
    [[nodiscard]] Path usual_mips_folder() const;
    [[nodiscard]] std::string texture_command(const LooseTexture& texture, Workspace workspace) const;
    [[nodiscard]] std::string atlas_command(Workspace workspace) const;
    [[nodiscard]] Document::Then showing(Workspace workspace) const;

    Document& document_;
    Preferences& preferences_;
    Dialogs& dialogs_;
    Path sample_;
    std::function<void(Workspace)> show_;
    Path last_folder_;
    std::set<std::string> dismissed_;

    MipsExportChoices mips_export_;

    bool wants_to_quit_ = false;
};

}  // namespace mipwright
