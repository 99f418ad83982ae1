#include "dialogs/dialogs.h"

#include <fmt/core.h>

namespace mipwright {

bool Dialog::closing_buttons(std::string_view main_label, bool enabled) {
    constexpr float least_width = 92;
    const Button cancel{.label = "Cancel", .width = least_width};
    const Button main{.label = main_label,
                      .lit = true,
                      .enabled = enabled,
                      .width = std::max(least_width, width_of({.label = main_label}))};
    align_right(cancel.width + main.width + ImGui::GetStyle().ItemSpacing.x);
    if (button(cancel)) {
        close();
    }
    ImGui::SameLine();
    const bool entered = !ImGui::IsWindowAppearing() && ImGui::IsWindowFocused(ImGuiFocusedFlags_ChildWindows) &&
                         (key_pressed(ImGuiKey_Enter) || key_pressed(ImGuiKey_KeyPadEnter));
    return button(main) || (enabled && entered);
}

void Dialog::closing_with(Frame& frame, std::string_view main_label, const std::function<Edit()>& make_edit) {
    if (!last_refusal_.empty()) {
        wrapped_text(last_refusal_, colour::bad);
        mark_last_item("error");
    }
    ImGui::Dummy({0, 4});
    ImGui::Dummy({0, 0});
    if (closing_buttons(main_label)) {
        try {
            const Edit edit = make_edit();
            static_cast<void>(edited(frame.project, edit));
            frame.edit(edit);
            close();
        } catch (const InputError& error) {
            last_refusal_ = error.what();
        }
    }
}

void Dialogs::draw(Frame& frame) {
    closed_.clear();
    if (stack_.empty()) {
        return;
    }
    Dialog& dialog = *stack_.back();
    const std::string name = fmt::format("###{}", dialog.title());
    if (!ImGui::IsPopupOpen(name.c_str())) {
        ImGui::OpenPopup(name.c_str());
    }
    ImGui::SetNextWindowPos(ImGui::GetMainViewport()->GetCenter(), ImGuiCond_Always, {0.5F, 0.5F});
    ImGui::SetNextWindowSize({dialog.width(), 0});
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {18, 16});
    const bool shown = ImGui::BeginPopupModal(name.c_str(), nullptr,
                                              ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize |
                                                  ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoScrollbar);
    ImGui::PopStyleVar();
    if (shown) {
        text(dialog.title(), colour::text, Font::Heading);
        mark_last_item("dialog/" + dialog.title());
        ImGui::Dummy({0, 2});
        // First, so that even a dialog that throws can be left.
        const bool was_closed = dialog.closed();
        if (key_pressed(ImGuiKey_Escape)) {
            dialog.close();
        }
        if (!was_closed) {
            dialog.draw(frame);
        }
        if (dialog.closed() || &dialog != top()) {
            ImGui::CloseCurrentPopup();
            frame.animating = true;
        }
        ImGui::EndPopup();
    }
    for (std::unique_ptr<Dialog>& one : stack_) {
        if (one->closed()) {
            closed_.push_back(std::move(one));
        }
    }
    std::erase(stack_, nullptr);
}

}  // namespace mipwright
