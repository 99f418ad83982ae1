#pragma once

#include "base/error.h"

#include <cstdio>
#include <memory>
#include <system_error>
#include <vector>

// The few calls that reach the disk, which each system has its own way to make.
namespace mipwright {

// For a message. Without `error`, that of the last call on a stream.
[[nodiscard]] std::string cause_of(std::error_code error);

struct EntryFacts {
    enum class Kind { None, File, Folder, Other };

    Kind kind = Kind::None;  // With links followed.
    bool is_link = false;
    bool is_read_only = false;  // By its permissions, which do not stop the administrator.
    std::uint64_t bytes = 0;
    std::error_code error;  // Unless it is there, or plainly is not.
};
[[nodiscard]] EntryFacts facts_of(const Path& path);

struct FolderEntry {
    Path name;
    bool is_folder = false;
    bool is_link = false;
};
[[nodiscard]] std::vector<FolderEntry> list_entries(const Path& folder, std::error_code& error);

struct CloseFile {
    void operator()(std::FILE* file) const { static_cast<void>(std::fclose(file)); }
};
using File = std::unique_ptr<std::FILE, CloseFile>;

enum class FileUse { Read, Append, CreateNew };
[[nodiscard]] File open_file(const Path& file, FileUse use, std::error_code& error);
// For a library that opens the file itself.
[[nodiscard]] Path openable(const Path& file);

// Only advice.
void start_flushing(std::FILE* stream);
// Returns once it is on the disk.
[[nodiscard]] bool flush_to_disk(std::FILE* stream);
// Makes the renames in it last through a loss of power, where the file system can.
void flush_folder(const Path& folder);

// Waits for whoever else holds it, and then lasts as `try_lock`'s does. Null where the file system has no locks.
[[nodiscard]] std::shared_ptr<void> lock_folder(const Path& folder);

[[nodiscard]] std::error_code make_folder(const Path& folder);
// It replaces what is there.
[[nodiscard]] std::error_code move_entry(const Path& from, const Path& to);
// A file or an empty folder. One that is not there is no error.
std::error_code delete_entry(const Path& path);
void copy_permissions(const Path& from, const Path& to);

// `path` is absolute. Follows links as far as it exists.
[[nodiscard]] Path followed(const Path& path, std::error_code& error);
// Whether the system lets a file or a folder be called so.
[[nodiscard]] bool is_allowed_name(const Path& name);

}  // namespace mipwright
