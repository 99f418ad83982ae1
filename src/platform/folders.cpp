#include "platform/folders.h"

#include "disk.h"
#include "platform/system.h"

namespace mipwright {

bool is_folder(const Path& path) {
    return facts_of(path).kind == EntryFacts::Kind::Folder;
}

bool is_empty_folder(const Path& path) {
    std::error_code error;
    return !facts_of(path).is_link && list_entries(path, error).empty() && !error;
}

bool is_plain_file(const Path& path) {
    return facts_of(path).kind == EntryFacts::Kind::File;
}

Path from_working_folder(const Path& path) {
    return std::filesystem::absolute(path);
}

std::vector<Path> entries_of(const Path& folder) {
    std::error_code error;
    std::vector<Path> entries;
    for (const FolderEntry& entry : list_entries(folder, error)) {
        entries.push_back(folder / entry.name);
    }
    if (error) {
        throw InputError(folder, stamp_of(folder).exists ? "the folder cannot be read: " + cause_of(error)
                                                         : "the folder does not exist");
    }
    return entries;
}

bool create_folders(const Path& folder) {
    if (folder.has_relative_path() && !is_folder(folder)) {
        create_folders(folder.parent_path());
        static_cast<void>(make_folder(folder));
    }
    return is_folder(folder);
}

bool remove_file(const Path& file) {
    return !delete_entry(file);
}

bool rename_file(const Path& from, const Path& to) {
    return !move_entry(from, to);
}

Path temporary_folder() {
    return std::filesystem::temp_directory_path();
}

}  // namespace mipwright
