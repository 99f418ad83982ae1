// Our own, since a Linux desktop's dialog shows no thumbnails of DDS and KTX2 files, and a bare X server has no dialog.

#include "base/parallel.h"
#include "base/text.h"
#include "codecs/codecs.h"
#include "dialogs/dialogs.h"
#include "file_tiles.h"
#include "platform/files.h"
#include "project/project_file.h"

#include <fmt/core.h>

#include <algorithm>
#include <future>

namespace mipwright {
namespace {

using Kind = BrowseRequest::Kind;

struct Entry {
    std::string name;
    bool is_folder = false;
};

struct Listing {
    std::vector<Entry> entries;
    std::vector<Path> images;
    std::string problem;
};

Listing list_folder(const Path& folder, const std::vector<std::string>& extensions) {
    Listing listing;
    try {
        for (const Path& entry : entries_of(folder)) {
            const Entry found{entry.filename().string(), is_folder(entry)};
            if (!found.name.starts_with('.') &&
                (found.is_folder || std::ranges::count(extensions, lower_case_extension(entry)) > 0)) {
                listing.entries.push_back(found);
            }
        }
    } catch (const std::exception& error) {
        listing.problem = diagnose(error).text();
    }
    std::ranges::sort(listing.entries, {},
                      [](const Entry& entry) { return std::pair(!entry.is_folder, lower_case(entry.name)); });
    for (const Entry& entry : listing.entries) {
        if (!entry.is_folder && has_image_extension(entry.name)) {
            listing.images.push_back(folder / entry.name);
        }
    }
    return listing;
}

class FileBrowser : public Dialog {
public:
    explicit FileBrowser(BrowseRequest request) : Dialog(request.title, 880), request_(std::move(request)) {
        go_to(request_.folder);
        name_ = request_.name;
    }

    void draw(Frame& frame) override {
        if (pending_.valid() && pending_.wait_for(std::chrono::milliseconds(10)) == std::future_status::ready) {
            pending_ = {};
            listing_ = std::move(*coming_);
        }
        frame.animating = frame.animating || pending_.valid();
        draw_place();
        draw_entries(frame);
        draw_name();
    }

private:
    void go_to(Path folder) {
        folder = folder.lexically_normal();
        while (folder.has_relative_path() && (!folder.has_filename() || !is_folder(folder))) {
            folder = folder.parent_path();
        }
        folder_ = folder;
        if (request_.kind != Kind::Save) {
            name_.clear();
        }
        to_replace_.clear();
        listing_ = {};
        tiles_.forget();
        coming_ = std::make_shared<Listing>();
        pending_ = run_in_background([listing = coming_, folder, extensions = request_.extensions] {
            *listing = list_folder(folder, extensions);
        });
        focus_name_ = true;
    }

    void accept() {
        Path path = typed_path(name_, folder_);
        if (request_.kind != Kind::Folder && is_folder(path)) {
            name_ = request_.name;
            go_to(path);
            return;
        }
        if (request_.kind == Kind::Save) {
            if (std::ranges::count(request_.extensions, lower_case_extension(path)) == 0) {
                path += request_.extensions.front();
            }
            if (stamp_of(path).exists && std::exchange(to_replace_, path) != path) {
                return;
            }
        }
        close();
        request_.on_chosen(path);
    }

    void draw_place() {
        if (button({.icon = icon::up,
                    .label = "Up",
                    .tip = "Go to the folder above",
                    .enabled = folder_.has_relative_path(),
                    .icon_only = true})) {
            go_to(folder_.parent_path());
        }
        ImGui::SameLine(0, 2);
        if (button({.icon = icon::home, .label = "Home", .tip = "Go to your home folder", .icon_only = true})) {
            go_to(home_folder());
        }
        ImGui::SameLine();
        const float width = ImGui::GetContentRegionAvail().x;
        draw_text(vec(ImGui::GetCursorScreenPos()) + glm::vec2(0, 5), width, path_within(width, folder_),
                  colour::quiet_text);
        ImGui::NewLine();
    }

    // Returns whether it was double-clicked.
    bool draw_entry(Frame& frame, const Entry& entry, float width) {
        const bool usable = entry.is_folder || request_.kind != Kind::Folder;
        ImGui::PushID(entry.name.c_str());
        if (list_row("file/" + entry.name, name_ == entry.name, FileTiles::height, width) && usable &&
            (!entry.is_folder || request_.kind != Kind::Save)) {
            name_ = entry.name;
        }
        ImGui::PopID();
        tiles_.draw(frame, folder_ / entry.name, entry.is_folder, usable);
        return usable && ImGui::IsItemHovered() && ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left);
    }

    void draw_entries(Frame& frame) {
        constexpr std::size_t columns = 3;
        std::optional<Entry> opened;
        ImGui::PushStyleColor(ImGuiCol_ChildBg, colour::window);
        ImGui::BeginChild(folder_.string().c_str(), {0, std::min(ImGui::GetMainViewport()->Size.y - 280, 580.0F)},
                          false, ImGuiWindowFlags_AlwaysUseWindowPadding);
        ImGui::PopStyleColor();
        if (listing_.entries.empty()) {
            wrapped_text(pending_.valid()           ? "Reading the folder…"
                         : listing_.problem.empty() ? "There is nothing here to list."
                                                    : listing_.problem);
        }
        ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, 1});
        const std::vector<Entry>& entries = listing_.entries;
        const float width = std::floor(ImGui::GetContentRegionAvail().x / columns);
        visible_rows((entries.size() + columns - 1) / columns, FileTiles::height + list_row_gap, [&](std::size_t row) {
            for (std::size_t index = row * columns; index < std::min((row + 1) * columns, entries.size()); ++index) {
                if (index % columns > 0) {
                    ImGui::SameLine();
                }
                if (draw_entry(frame, entries[index], width)) {
                    opened = entries[index];
                }
            }
        });
        ImGui::PopStyleVar();
        ImGui::EndChild();

        if (opened && opened->is_folder) {
            go_to(folder_ / opened->name);
        } else if (opened) {
            name_ = opened->name;
            accept();
        }
    }

    void offer_all_images() {
        if (listing_.images.size() < 2) {
            return;
        }
        ImGui::SameLine(0, 0);
        if (button({.label = fmt::format("Open all {} images", listing_.images.size()),
                    .tip = "Add them to the list of textures"})) {
            close();
            request_.on_all_images(listing_.images);
        }
    }

    void draw_name() {
        if (!ImGui::IsAnyMouseDown() && std::exchange(focus_name_, false)) {
            ImGui::SetKeyboardFocusHere();
        }
        ImGui::SetNextItemWidth(-FLT_MIN);
        const char* hint = request_.kind == Kind::Folder ? "This folder, or type a path" : "A name, or a whole path";
        if (text_field("file name", name_, hint)) {
            to_replace_.clear();
        }
        if (to_replace_.empty()) {
            wrapped_text(request_.note, colour::quiet_text, Font::Small);
        } else {
            wrapped_text(fmt::format("{} exists. Replace it?", to_replace_.filename().string()), colour::highlight,
                         Font::Small);
        }
        ImGui::Dummy({0, 0});
        if (request_.on_all_images) {
            offer_all_images();
        }
        if (closing_buttons(to_replace_.empty() ? request_.main_label : "Replace",
                            request_.kind == Kind::Folder || !trimmed(name_).empty())) {
            accept();
        }
    }

    BrowseRequest request_;
    Path folder_;
    std::string name_;
    Path to_replace_;
    Listing listing_;
    FileTiles tiles_;
    std::shared_ptr<Listing> coming_;  // Belongs to the job until it is done.
    std::future<void> pending_;
    bool focus_name_ = true;
};

}  // namespace

std::unique_ptr<Dialog> own_file_browser(BrowseRequest request) {
    return std::make_unique<FileBrowser>(std::move(request));
}

}  // namespace mipwright
