#include "base/text.h"
#include "dialogs/dialogs.h"
#include "platform/files.h"

namespace mipwright {

Path typed_path(std::string_view text, const Path& folder) {
    const std::string typed = trimmed(text);
    if (typed.empty()) {
        return folder;
    }
    return typed.starts_with("~/") ? home_folder() / typed.substr(2) : folder / typed;
}

void folder_field(Dialogs& dialogs, const Path& base, std::string& folder) {
    const Button browse{.icon = icon::open, .label = "Browse…"};
    property("Folder", "It is created if it does not exist");
    ImGui::SetNextItemWidth(-width_of(browse) - ImGui::GetStyle().ItemSpacing.x);
    if (ImGui::IsWindowAppearing()) {
        ImGui::SetKeyboardFocusHere();
    }
    text_field("Folder", folder);
    ImGui::SameLine();
    if (button(browse)) {
        dialogs.open(file_browser({.kind = BrowseRequest::Kind::Folder,
                                   .title = "Choose a folder",
                                   .main_label = "Choose",
                                   .note = "Type a new name to make a folder.",
                                   .folder = typed_path(folder, base),
                                   .on_chosen = [&folder](const Path& path) { folder = path.string(); }}));
    }
}

}  // namespace mipwright
