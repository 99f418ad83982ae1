#include "base/version.h"
#include "dialogs/dialogs.h"

#include <fmt/core.h>

namespace mipwright {
namespace {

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

class EditDialog : public Dialog {
public:
    EditDialog(std::string title, std::string words, std::string label, Edit edit)
        : Dialog(std::move(title), 520), words_(std::move(words)), label_(std::move(label)), edit_(std::move(edit)) {}

    void draw(Frame& frame) override {
        wrapped_text(words_, colour::text);
        mark_last_item("question/" + words_);
        closing_with(frame, label_, [&] { return edit_; });
    }

private:
    std::string words_;
    std::string label_;
    Edit edit_;
};

class About : public Dialog {
public:
    About() : Dialog(fmt::format("mipwright {}", version()), 460) {}

    void draw(Frame& /*frame*/) override {
        wrapped_text("Mip chains, moiré and block atlases for game artists.", colour::text);
        wrapped_text("F1 lists the shortcuts, and the status bar says what the mouse does. "
                     "For build scripts, see mipwright --help.");
        wrapped_text("Under the MIT licence. NOTICES.md lists the libraries and fonts that it uses.");
        ImGui::Dummy({0, 6});
        if (button({.label = "Close", .lit = true})) {
            close();
        }
    }
};

}  // namespace

std::unique_ptr<Dialog> edit_dialog(std::string title, std::string words, std::string label, Edit edit) {
    return std::make_unique<EditDialog>(std::move(title), std::move(words), std::move(label), std::move(edit));
}

std::unique_ptr<Dialog> about_dialog() {
    return std::make_unique<About>();
}

std::unique_ptr<Dialog> choice_dialog(std::string title, std::string words, std::vector<Choice> choices) {
    return std::make_unique<ChoiceDialog>(std::move(title), std::move(words), std::move(choices));
}

}  // namespace mipwright
