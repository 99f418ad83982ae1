#pragma once

#include <array>
#include <map>
#include <memory>
#include <mutex>

#include "base/progress.h"
#include "platform/files.h"

namespace mipwright {

// A ZIP that is not to be trusted. Unlike a damaged tile, it stops all work on its source.
class ArchiveError : public InputError {
public:
    using InputError::InputError;
};

// Reads folders and ZIPs alike: "pack.zip/a/b.png" is a member, read in place. Safe to share between threads.
class SourceFiles {
public:
    static constexpr std::uint64_t most_member_bytes = std::uint64_t{256} << 20U;
    static constexpr std::uint64_t most_archive_bytes = std::uint64_t{8} << 30U;

    [[nodiscard]] Bytes read(const Path& file, std::uint64_t most_bytes);
    // A member has the stamp of its ZIP.
    [[nodiscard]] FileStamp stamp(const Path& file);
    // Relative to the folder or the ZIP, sorted, and without what file managers and archivers leave behind.
    // Names are composed, so that they are the same on every system: see `as_spelt_on_disk`.
    [[nodiscard]] std::vector<Path> below(const Path& root, Progress& progress);
    // The names of the files in a file's own folder, without their extensions.
    [[nodiscard]] std::shared_ptr<const std::vector<std::string>> names_beside(const Path& file);

private:
    class Archive;

    struct Listing {
        FileStamp stamp;
        std::shared_ptr<const std::vector<std::string>> names;
    };

    [[nodiscard]] std::shared_ptr<Archive> open(const Path& zip);
    // Null for a path that does not lead through a ZIP.
    [[nodiscard]] std::shared_ptr<Archive> archive_around(const Path& file);

    std::mutex mutex_;
    std::map<Path, std::shared_ptr<Archive>> archives_;
    std::map<Path, Listing> listings_;
};

// What file managers, archivers and version control leave among an artist's files.
[[nodiscard]] bool is_hidden_or_system(const Path& name);

// A JAR is a ZIP too.
inline constexpr std::array<std::string_view, 2> zip_extensions{".zip", ".jar"};
[[nodiscard]] bool has_zip_extension(const Path& file);

// "chair.glb/.embedded/0" is an image inside a model's file, and has that file's stamp.
inline constexpr std::string_view embedded_folder = ".embedded";
[[nodiscard]] bool is_embedded(const Path& file);
// That model, or else the file itself.
[[nodiscard]] Path holder_of(const Path& file);

}  // namespace mipwright
