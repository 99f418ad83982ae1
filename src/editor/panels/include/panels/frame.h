#pragma once

#include "document/document.h"
#include "document/mentions.h"
#include "document/preferences.h"
#include "document/project_scores.h"
#include "panels/commands.h"
#include "panels/gpu_textures.h"

#include <string>
#include <vector>

namespace mipwright {

class Dialogs;

// What one pass over the panels reads and asks for. Edits and commands are carried out after it,
// so every panel of one frame sees the same project.
struct Frame {
    struct PendingEdit {
        Edit edit;
        bool continues_drag = false;
    };

    // A file to be written once the user has named it.
    struct Output {
        std::string title;
        Path name;
        Document::FileWriter write;
        std::vector<std::string> extensions;  // Empty: only the name's own.
    };

    // An image to be chosen by the user.
    struct Input {
        std::string title;
        std::string note;
        std::function<void(Document&, const Path&)> take;
    };

    const Project& project;
    const Results& results;
    const Lab& lab;
    const ProjectScores& project_scores;
    const LibraryState& library;
    const SceneState& scene;
    const std::string& waiting_changes;
    Selection& selection;
    Preferences& preferences;
    Jobs& jobs;
    GpuTextures& gpu;
    Dialogs& dialogs;
    Workspace workspace;

    std::vector<PendingEdit> edits;
    std::vector<Command> commands;
    Diagnostics refusals;  // Of edits that could not even be worked out.
    std::optional<Output> output;
    Path to_open;
    Path to_trust;                             // A model, which may then read files outside its folder.
    Path to_show;                              // In the system's own program.
    std::optional<std::size_t> cure;           // Of the last tuning, to try.
    std::optional<std::size_t> history_step;   // To go to.
    std::optional<CellId> cell_under_pointer;  // A file that is dropped now goes to it.
    std::optional<int> level_under_pointer;    // Likewise, counted in the source's chain.
    std::optional<Input> input;
    std::string hint;        // For the status bar: what the mouse does here.
    bool animating = false;  // Asks for another frame at once.
    bool plays = false;      // Asks for frames at the pace of an animated texture.

    void edit(Edit change) { edits.push_back({std::move(change)}); }
    // For an edit whose making may throw InputError.
    void try_edit(const std::function<Edit()>& make);
    // Edits made while one mouse button stays down are one step to undo.
    void drag_edit(Edit change) { edits.push_back({std::move(change), true}); }

    // Selects it, and goes to where it is seen.
    void show(const Mention& subject);

    // Whether the command applies to this project in this workspace.
    [[nodiscard]] bool allows(Command command) const;
    void command_button(Command command, bool icon_only = false, float width = 0);
    // In a right-click menu.
    void command_item(Command command, bool enabled = true);
};

// One of the ways to look at the document. It keeps its own cameras and switches.
class WorkspaceView {
public:
    WorkspaceView() = default;
    WorkspaceView(const WorkspaceView&) = delete;
    WorkspaceView& operator=(const WorkspaceView&) = delete;
    virtual ~WorkspaceView() = default;

    virtual void draw(Frame& frame) = 0;
    // Ignores the commands that are not its own.
    virtual void run(Command command, Frame& frame) = 0;
};

}  // namespace mipwright
