#pragma once

#include "shell/export_commands.h"
#include "shell/repairs.h"
#include "shell/source_commands.h"

#include <array>
#include <memory>

namespace mipwright {

// The whole user interface over one document. It needs ImGui and OpenGL contexts, and knows nothing of SDL's events.
class App {
public:
    App(Document& document, Preferences& preferences, const Path& sample);

    // Whatever `work` throws becomes a notice, so that the user's work outlives it.
    void attempt(const std::function<void()>& work);

    void press(const Shortcut& keys);
    void ask(Command command) { waiting_.push_back(command); }
    void open(const std::vector<Path>& paths) {
        attempt([&] { files_.open(paths); });
    }
    [[nodiscard]] FileCommands& files() { return files_; }
    [[nodiscard]] Repairs& repairs() { return repairs_; }
    // It is taken after the next frame, which finds what lies under the pointer.
    void drop(std::vector<Path> paths) { dropped_ = std::move(paths); }
    // The user may be back from a painter.
    void gain_focus() { document_.watcher().hurry(); }

    // Draws between ImGui's NewFrame and Render, then carries out what the user asked for.
    // Returns whether another frame should follow at once.
    bool draw();

    // Whether the last frame showed an animated texture.
    [[nodiscard]] bool plays() const { return plays_; }
    // A quit waits for the saves and exports that were asked for.
    [[nodiscard]] bool finished() const { return files_.wants_to_quit() && !document_.jobs().is_writing(); }

    // For whoever owns the window to take.
    bool scale_was_chosen = false;

private:
    [[nodiscard]] Frame frame_of(const Project& project);
    [[nodiscard]] WorkspaceView& view();
    void draw_window(Frame& frame);
    void apply_edits(Frame& frame);
    void run(Command command);

    Document& document_;
    Preferences& preferences_;
    GpuTextures gpu_;
    Dialogs dialogs_;
    FileCommands files_;
    SourceCommands sources_{files_};
    ExportCommands exports_{files_};
    Repairs repairs_{files_};
    Workspace workspace_ = Workspace::Atlas;
    std::array<std::unique_ptr<WorkspaceView>, workspace_names.size()> views_;
    int views_generation_ = 0;
    std::vector<Command> waiting_;
    std::vector<Path> dropped_;
    History::Gesture gesture_ = 1;
    bool plays_ = false;
    std::map<Command, bool> is_open_;  // For each floating panel.
};

}  // namespace mipwright
