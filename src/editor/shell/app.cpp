#include "shell/app.h"

#include "atlas_workspace/atlas_workspace.h"
#include "chrome.h"
#include "distance_workspace/distance_workspace.h"
#include "library_workspace/library_workspace.h"
#include "mips_workspace/mips_workspace.h"

namespace mipwright {

// Each floats over the workspace, and its command opens and closes it.
using FloatingPanel = void(Frame& frame, Document& document, bool& is_open);
FloatingPanel draw_history_panel, draw_log_panel;
const std::map<Command, FloatingPanel*> floating_panels{
    {Command::ShowHistory, draw_history_panel},
    {Command::ShowLog, draw_log_panel},
};

App::App(Document& document, Preferences& preferences, const Path& sample)
    : document_(document), preferences_(preferences), gpu_(document.notices()),
      files_(document, preferences, dialogs_, sample, [this](Workspace suited) {
          // Someone who drops an image on the distance view wants to see it there.
          workspace_ = suited == Workspace::Mips && workspace_ == Workspace::Distance ? workspace_ : suited;
      }) {}

void App::attempt(const std::function<void()>& work) {
    try {
        work();
    } catch (const std::exception& error) {
        if (GImGui->WithinFrameScope) {
            // Closes the windows and the styles that the panel had open.
            ImGui::ErrorCheckEndFrameRecover(nullptr);
        }
        document_.notices().post(diagnose(error));
    }
}

void App::press(const Shortcut& keys) {
    const bool busy = dialogs_.top() != nullptr || !GImGui->OpenPopupStack.empty() || ImGui::IsAnyMouseDown();
    const std::optional<Command> command = command_for(keys, ImGui::GetIO().WantTextInput);
    if (command && !busy) {
        ask(*command);
    }
}

Frame App::frame_of(const Project& project) {
    return {project,
            document_.results(),
            document_.lab(),
            document_.project_scores(),
            document_.library(),
            document_.scene(),
            document_.waiting_changes(),
            document_.selection(),
            preferences_,
            document_.jobs(),
            gpu_,
            dialogs_,
            workspace_};
}

WorkspaceView& App::view() {
    std::unique_ptr<WorkspaceView>& view = views_.at(static_cast<std::size_t>(workspace_));
    if (!view && workspace_ == Workspace::Mips) {
        view = std::make_unique<MipsWorkspace>();
    } else if (!view && workspace_ == Workspace::Distance) {
        view = std::make_unique<DistanceWorkspace>();
    } else if (!view && workspace_ == Workspace::Library) {
        view = std::make_unique<LibraryWorkspace>();
    } else if (!view) {
        view = std::make_unique<AtlasWorkspace>();
    }
    return *view;
}

void App::draw_window(Frame& frame) {
    constexpr ImGuiWindowFlags flags = ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove |
                                       ImGuiWindowFlags_MenuBar | ImGuiWindowFlags_NoBringToFrontOnFocus |
                                       ImGuiWindowFlags_NoScrollWithMouse | ImGuiWindowFlags_NoBackground;
    ImGui::SetNextWindowPos({0, 0});
    ImGui::SetNextWindowSize(ImGui::GetMainViewport()->Size);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {0, 0});
    ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, 0);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowBorderSize, 0);
    ImGui::Begin("mipwright", nullptr, flags);
    ImGui::PopStyleVar(3);

    draw_menu_bar(frame, document_.history());
    draw_workspace_bar(frame, document_);
    repairs_.draw_banners(frame);
    bare_pane("workspace", {0, -status_bar_height}, [&] {
        const bool shows_atlas = workspace_ != Workspace::Library && !frame.project.cells->empty();
        const bool empty =
            !shows_atlas &&
            (workspace_ == Workspace::Atlas ||
             (!frame.project.has_textures() && (workspace_ != Workspace::Distance || frame.project.scene.empty())));
        if (!empty) {
            view().draw(frame);
        } else if (!document_.jobs().is_running(Jobs::Slot::Open)) {
            draw_empty_state(frame);
        }
    });
    draw_status_bar(frame, document_.notices());
    ImGui::End();
}

void App::apply_edits(Frame& frame) {
    for (const Frame::PendingEdit& pending : frame.edits) {
        document_.apply(pending.edit, pending.continues_drag ? gesture_ : 0);
    }
    for (const Diagnostic& refusal : frame.refusals) {
        document_.refuse(refusal);
    }
    if (const std::optional<Frame::Input> input = std::exchange(frame.input, {})) {
        files_.choose_image(*input);
    }
    if (frame.cure) {
        document_.try_cure(*frame.cure);
    }
    document_.update();
}

void App::run(Command command) {
    const Project project = document_.project();
    Frame frame = frame_of(project);
    if (!frame.allows(command)) {
        return;
    }
    if (floating_panels.contains(command)) {
        is_open_[command] = !is_open_[command];
    }
    switch (command) {
    case Command::Undo:
        document_.undo();
        break;
    case Command::Redo:
        document_.redo();
        break;
    case Command::ShowMips:
        workspace_ = Workspace::Mips;
        break;
    case Command::ShowDistance:
        workspace_ = Workspace::Distance;
        break;
    case Command::ShowAtlas:
        workspace_ = Workspace::Atlas;
        break;
    case Command::ShowLibrary:
        workspace_ = Workspace::Library;
        break;
    case Command::Tune:
        document_.tune();
        break;
    case Command::StopTuning:
        document_.stop_tuning();
        break;
    case Command::ShowBlock:
    case Command::ShowLayout:
    case Command::ShowSources:
        workspace_ = Workspace::Atlas;
        view().run(command, frame);
        break;
    case Command::ShowLog:
        // The log shows them all.
        document_.notices().dismiss_all();
        break;
    case Command::CopyCommandLine:
        exports_.copy_command_line(workspace_);
        break;
    case Command::Rescale:
        scale_was_chosen = true;
        break;
    case Command::Shortcuts:
        dialogs_.open(shortcut_sheet());
        break;
    case Command::About:
        dialogs_.open(about_dialog());
        break;
    default:
        files_.run(command);
        sources_.run(command);
        exports_.run(command);
        view().run(command, frame);
    }
    if (frame.output) {
        exports_.save_output(*frame.output);
    }
    apply_edits(frame);
}

bool App::draw() {
    attempt([&] { document_.update(); });
    if (std::exchange(views_generation_, document_.generation()) != document_.generation()) {
        views_ = {};
    }
    gpu_.begin_frame();
    if (!ImGui::IsAnyItemActive()) {
        ++gesture_;
    }
    close_menu_on_escape();
    // What is being typed is handed in before a command runs, so that a save holds it.
    if (!waiting_.empty()) {
        ImGui::ClearActiveID();
    }

    const Project project = document_.project();
    Frame frame = frame_of(project);
    frame.commands = std::exchange(waiting_, {});
    frame.selection.wants_library = workspace_ == Workspace::Library;
    frame.selection.shown_items.clear();
    frame.selection.wants_measures = frame.selection.wants_scores = false;
    frame.selection.wants_bleeding = frame.selection.wants_ranking = frame.selection.wants_texture_ranking = false;
    attempt([&] { draw_window(frame); });
    attempt([&] {
        for (const auto& [command, draw_panel] : floating_panels) {
            draw_panel(frame, document_, is_open_[command]);
        }
        draw_notices(frame, document_.notices());
    });
    attempt([&] { dialogs_.draw(frame); });

    if (views_generation_ == document_.generation()) {
        attempt([&] { apply_edits(frame); });
    }
    if (frame.history_step) {
        attempt([&] {
            document_.go_to_step(*frame.history_step);
            document_.update();
        });
    }
    const bool has_dropped = !dropped_.empty();
    if (has_dropped) {
        attempt([&] { sources_.drop(std::exchange(dropped_, {}), frame); });
    }
    if (!frame.to_open.empty()) {
        open({frame.to_open});
    }
    if (!frame.to_trust.empty()) {
        attempt([&] { document_.trust(frame.to_trust); });
    }
    if (!frame.to_show.empty()) {
        attempt([&] { hand_to_system(frame.to_show); });
    }
    for (const Command command : frame.commands) {
        attempt([&] { run(command); });
    }
    plays_ = frame.plays;
    return has_dropped || frame.animating || gpu_.uploading() || !frame.edits.empty() || !frame.to_trust.empty() ||
           frame.cure || !frame.commands.empty();
}

}  // namespace mipwright
