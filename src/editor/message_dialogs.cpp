#include "base/version.h"
#include "dialogs.h"

#include <fmt/core.h>

namespace mipwright {
namespace {

class UnsavedPrompt : public Dialog {
public:
    UnsavedPrompt(std::string project_name, std::function<void()> on_save, std::function<void()> on_discard)
        : Dialog(std::string(unsaved_prompt_title), 440), project_name_(std::move(project_name)),
          on_save_(std::move(on_save)), on_discard_(std::move(on_discard)) {}

    void draw(Frame& /*frame*/) override {
        wrapped_text(fmt::format("{} has changes that are not saved. Save them first?", project_name_), colour::text);
        ImGui::Dummy({0, 6});
        const bool discard = button({.label = "Discard changes"});
        if (closing_buttons("Save") || discard) {
            close();
            (discard ? on_discard_ : on_save_)();
        }
    }

private:
    std::string project_name_;
    std::function<void()> on_save_;
    std::function<void()> on_discard_;
};

class ChoiceDialog : public Dialog {
public:
    ChoiceDialog(std::string title, std::string words, std::vector<Choice> choices)
        : Dialog(std::move(title), 560), words_(std::move(words)), choices_(std::move(choices)) {}

    void draw(Frame& /*frame*/) override {
        wrapped_text(words_, colour::text);
        ImGui::Dummy({0, 6});
        ImGui::Dummy({0, 0});
        for (const Choice& choice : choices_) {
            ImGui::SameLine(0, &choice == choices_.data() ? 0 : -1);
            if (&choice == &choices_.back() ? closing_buttons(choice.label) : button({.label = choice.label})) {
                close();
                choice.take();
            }
        }
    }

private:
    std::string words_;
    std::vector<Choice> choices_;
};

class About : public Dialog {
public:
    About() : Dialog(fmt::format("mipwright {}", version()), 460) {}

    void draw(Frame& /*frame*/) override {
        wrapped_text("Mip chains, moiré and block atlases for game artists.", colour::text);
        wrapped_text("The menus show the shortcuts, and the status bar says what the mouse does. "
                     "For build scripts, see mipwright --help.");
        wrapped_text("Under the MIT licence. NOTICES.md lists the libraries and fonts that it uses.");
        ImGui::Dummy({0, 6});
        if (button({.label = "Close", .lit = true})) {
            close();
        }
    }
};

}  // namespace

std::unique_ptr<Dialog> unsaved_prompt(std::string project_name, std::function<void()> on_save,
                                       std::function<void()> on_discard) {
    return std::make_unique<UnsavedPrompt>(std::move(project_name), std::move(on_save), std::move(on_discard));
}

std::unique_ptr<Dialog> about_dialog() {
    return std::make_unique<About>();
}

std::unique_ptr<Dialog> choice_dialog(std::string title, std::string words, std::vector<Choice> choices) {
    return std::make_unique<ChoiceDialog>(std::move(title), std::move(words), std::move(choices));
}

}  // namespace mipwright
