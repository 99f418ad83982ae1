#include "editor/editor.h"

#include "base/text.h"
#include "document/recovery.h"
#include "input_queue.h"
#include "ui_context.h"
#include "ui_report.h"

#include <SDL.h>
#include <fmt/core.h>

#include <algorithm>

namespace mipwright {
namespace {

constexpr Size smallest_window{1120, 680};

// Beside the program in a build folder, and beside its bin folder once installed.
Path assets_folder() {
    const std::unique_ptr<char, void (*)(void*)> base(SDL_GetBasePath(), SDL_free);
    const Path program_folder = base ? base.get() : ".";
    const Path built = program_folder / "share/mipwright";
    return std::filesystem::is_directory(built) ? built : program_folder / "../share/mipwright";
}

Path user_folder() {
    const std::unique_ptr<char, void (*)(void*)> folder(SDL_GetPrefPath("", "mipwright"), SDL_free);
    return folder ? Path(folder.get()) : std::filesystem::temp_directory_path() / "mipwright";
}

float chosen_scale() {
    const char* text = SDL_getenv("MIPWRIGHT_SCALE");
    const std::optional<double> scale = text != nullptr ? parse_number(text) : 1;
    if (!scale || !(*scale >= 1 && *scale <= 4)) {
        throw InputError("MIPWRIGHT_SCALE", "this must be a number from 1 to 4");
    }
    return static_cast<float>(*scale);
}

// Most jobs take less than a frame. Waiting that long spares the user a flash of "Updating".
void wait_briefly_for_jobs(Document& document) {
    constexpr int most_milliseconds = 16;
    document.update();
    for (int waited = 0; waited < most_milliseconds && !document.jobs().running().empty(); ++waited) {
        SDL_Delay(1);
        document.update();
    }
}

// Decides when to draw: on input, and while something moves.
class FramePacer {
public:
    void wait(InputQueue& input, bool has_timed_notice, bool plays) {
        // Time alone brings a tooltip, blinks a caret and ends a notice.
        const int tick_milliseconds = plays ? 25 : 500;
        const bool ticks =
            std::exchange(tooltip_due_, false) || has_timed_notice || plays || ImGui::GetIO().WantTextInput;
        SDL_Event event;
        const bool idle = settled() && input.empty();
        bool arrived =
            idle ? SDL_WaitEventTimeout(&event, ticks ? tick_milliseconds : -1) != 0 : SDL_PollEvent(&event) != 0;
        for (; arrived; arrived = SDL_PollEvent(&event) != 0) {
            input.push(event);
        }
        if (idle && input.empty()) {
            frames_owed_ = plays ? 1 : 2;
        }
        tooltip_due_ = !idle || !input.empty();
    }

    // ImGui lays a new window out over a few frames.
    void drew(bool something_changed) { frames_owed_ = something_changed ? 3 : frames_owed_ - 1; }

    [[nodiscard]] bool settled() const { return frames_owed_ <= 0; }

private:
    int frames_owed_ = 1;
    bool tooltip_due_ = false;
};

}  // namespace

void run_editor(const std::vector<Path>& paths) {
    const float scale = chosen_scale();
    const GlWindow window = GlWindow::on_display(smallest_window, scale);
    SDL_GL_SetSwapInterval(1);
    const Path assets = assets_folder();
    const UiContext ui(window, assets / "fonts", scale);
    UiReport report;
    Document document;
    document.watcher().start([] {
        SDL_Event wake{.type = SDL_USEREVENT};
        SDL_PushEvent(&wake);
    });
    App app(document, assets / "sample/sample.mipwright");
    if (paths.empty()) {
        app.ask(Command::OpenSample);
    } else {
        app.open(paths);
    }

    Recovery recovery(user_folder() / "recovery");
    if (const std::optional<Path> copy = recovery.claim_abandoned()) {
        app.files().offer_recovery(*copy);
    }
    InputQueue input;
    FramePacer pacer;
    std::string title;
    while (!app.finished()) {
        const bool is_copying = recovery.follow(document);
        // The old copy goes only once its work is safe again.
        if (!is_copying && !app.files().recovered_copy.empty()) {
            Recovery::discard(std::exchange(app.files().recovered_copy, {}));
        }
        pacer.wait(input,
                   is_copying || std::ranges::count(document.notices().all(), Notice::Kind::Done, &Notice::kind) > 0,
                   app.plays());
        bool changed = !input.empty() || !document.jobs().running().empty();
        wait_briefly_for_jobs(document);
        UiContext::frame([&] { input.feed(app); }, [&] { changed = app.draw() || changed; });
        SDL_GL_SwapWindow(window.handle());
        pacer.drew(changed || !document.jobs().running().empty());

        const std::string wanted =
            fmt::format("{}{} - mipwright", document.name(), document.has_unsaved_work() ? "*" : "");
        if (std::exchange(title, wanted) != wanted) {
            SDL_SetWindowTitle(window.handle(), title.c_str());
        }
        report.write(title, input.presses(), pacer.settled());
    }
    recovery.forget();
    Recovery::discard(app.files().recovered_copy);
}

}  // namespace mipwright
