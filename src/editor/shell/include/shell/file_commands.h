#pragma once

#include "dialogs/dialogs.h"

namespace mipwright {

// The system opens it in the program that the user has chosen for its kind.
void hand_to_system(const Path& path);

// Whether it is a folder or a file that takes its place.
[[nodiscard]] BrowseRequest::Kind browsing_for(const Source& source);

// Opening and saving: asks for places, and asks before unsaved work is lost.
// As in the other classes of commands, `run` ignores those that are not its own.
class FileCommands {
public:
    // `show` is told which workspace suits what has just been opened.
    FileCommands(Document& edited, Preferences& preferences, Dialogs& stack, Path sample_file,
                 std::function<void(Workspace)> show);

    void run(Command command);
    void open(const std::vector<Path>& paths);
    void compare(const Path& texture, const Path& other);
    void choose_image(const Frame::Input& input);
    // A folder is taken for tiles.
    void open_as_named(const std::vector<Path>& paths);
    void add_texture_folder(const Path& folder);
    void browse(BrowseRequest request);
    void unless_work_is_lost(const Document::Then& proceed);
    void remember(const Path& path);
    void show_project() const;
    [[nodiscard]] Document::Then showing(Workspace workspace) const;
    [[nodiscard]] bool wants_to_quit() const { return wants_to_quit_; }

    Document& document;
    Dialogs& dialogs;
    const Path sample;
    Path last_folder;

private:
    void ask_what_folder_holds(const std::vector<Path>& paths, const Path& folder, const FolderSurvey& survey);
    void save(const Document::Then& then);
    void save_as(const Document::Then& then);

    Preferences& preferences_;
    std::function<void(Workspace)> show_;
    bool wants_to_quit_ = false;
};

}  // namespace mipwright
