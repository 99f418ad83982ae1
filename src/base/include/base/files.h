#pragma once

#include "base/bytes.h"
#include "base/error.h"

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace mipwright {

// Throws InputError for a file that is missing, empty, unreadable or a folder.
[[nodiscard]] Bytes read_file(const Path& file);

// Differs whenever a file has been written or replaced.
struct FileStamp {
    bool exists = false;
    std::int64_t changed_nanoseconds = 0;
    std::int64_t bytes = 0;
    std::uint64_t node = 0;

    bool operator==(const FileStamp&) const = default;
};

[[nodiscard]] FileStamp stamp_of(const Path& file);

// ".png" for "Stone.PNG".
[[nodiscard]] std::string lower_case_extension(const Path& file);

// Absolute, with links followed as far as the path exists, and no trailing separator.
[[nodiscard]] Path resolved(const Path& path);

// Throws InputError if writing `output` would destroy one of `inputs`.
void require_not_an_input(const Path& output, std::span<const Path> inputs);

// Writes files beside their targets, and renames them all at `commit`.
// Without a commit, the targets stay as they were and nothing is left behind.
class StagedFiles {
public:
    StagedFiles() = default;
    StagedFiles(const StagedFiles&) = delete;
    StagedFiles& operator=(const StagedFiles&) = delete;
    ~StagedFiles();

    // Creates the folders that `target` needs.
    void add(const Path& target, std::span<const ByteSpan> parts);
    void add(const Path& target, ByteSpan contents) { add(target, std::span(&contents, 1)); }
    void add(const Path& target, std::string_view text);

    // Renames in the order of adding, and returns the targets.
    std::vector<Path> commit();

private:
    struct Staged {
        Path target;
        Path destination;  // The target with links followed, so that a link stays a link.
        Path temporary;
    };

    void create_folder(const Path& folder);

    std::vector<Staged> staged_;
    std::vector<Path> created_folders_;
};

}  // namespace mipwright
