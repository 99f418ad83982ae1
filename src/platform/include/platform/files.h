#pragma once

#include "base/bytes.h"
#include "base/error.h"
#include "platform/folders.h"
#include "platform/system.h"

#include <fstream>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace mipwright {

// The largest image of floats, with its mips, is 5.3 GiB. Text takes many times its size once it is parsed.
inline constexpr std::uint64_t most_image_bytes = std::uint64_t{8} << 30U;
inline constexpr std::uint64_t most_text_bytes = std::uint64_t{256} << 20U;

// Throws InputError for a file that is missing, empty, too large, unreadable, a folder or a Git LFS pointer.
[[nodiscard]] Bytes read_file(const Path& file, std::uint64_t most_bytes = most_text_bytes);

// For files that may be absent or empty: the stream of one that cannot be opened gives nothing.
[[nodiscard]] std::ifstream stream_of(const Path& file);
// In one step, but without the waits that make StagedFiles last through a loss of power.
// Throws MachineError if it cannot, and the file then stays as it was.
void replace_quickly(const Path& file, std::string_view text);

// Throws MachineError if it cannot.
void append_to_file(const Path& file, std::string_view text);

// ".png" for "Stone.PNG".
[[nodiscard]] std::string lower_case_extension(const Path& file);

// Absolute, with links followed as far as the path exists, and no trailing separator.
// Throws InputError for links that loop.
[[nodiscard]] Path resolved(const Path& path);

// Throws InputError if writing `output` would destroy one of `inputs`.
void require_not_an_input(const Path& output, std::span<const Path> inputs);

// Writes files beside their targets, and renames them all at `commit`.
// Without a commit, the targets stay as they were and nothing is left behind.
class StagedFiles {
public:
    // What can be made again need not wait for the disk.
    enum class Flushing { Awaited, Started };

    explicit StagedFiles(Flushing flushing = Flushing::Awaited);
    StagedFiles(const StagedFiles&) = delete;
    StagedFiles& operator=(const StagedFiles&) = delete;
    ~StagedFiles();

    // Creates the folder, and keeps out whoever else locks it until this is dropped. What is read there stays true.
    void lock(const Path& folder);

    // Creates the folders that `target` needs. Throws MachineError if it is read-only, which is a lock in Perforce.
    void add(const Path& target, std::span<const ByteSpan> parts);
    void add(const Path& target, ByteSpan contents) { add(target, std::span(&contents, 1)); }
    void add(const Path& target, std::string_view text);

    // The file goes at the commit, once all the others are in place.
    void remove(const Path& file);

    // Renames in the order of adding, and returns the targets.
    std::vector<Path> commit();

    // Those that a killed program left in the folder go at the commit.
    void remove_abandoned_parts(const Path& folder);

    // For a program that is about to end: removes what any thread has staged, and lets nothing more be written.
    static void abandon_all();

private:
    struct Staged {
        Path target;
        Path destination;  // The target with links followed, so that a link stays a link.
        Path temporary;
    };

    void remove_temporaries();
    void create_folder(const Path& folder);

    Flushing flushing_;
    std::shared_ptr<void> folder_lock_;
    std::vector<Staged> staged_;
    std::vector<Path> outdated_;
    std::vector<Path> created_folders_;
};

}  // namespace mipwright
