#include "platform/source_files.h"

#include <fmt/format.h>
#include <zip.h>

#include <algorithm>

#include "base/text.h"
#include "disk.h"
#include "platform/unicode.h"

namespace mipwright {
namespace {

bool points_outside(const Path& member) {
    const std::string text = member.generic_string();
    return member.has_root_path() || (text.size() > 1 && text[1] == ':') ||
           std::count(member.begin(), member.end(), "..") > 0;
}

// `below` is a folder in `root`, or empty.
void add_files_in(const Path& root, const std::string& below, std::vector<Path>& files, Progress& progress) {
    std::error_code error;
    for (const FolderEntry& entry : list_entries(root / below, error)) {
        const std::string name = below + entry.name.string();
        progress.advance();
        if (is_hidden_or_system(entry.name)) {
            continue;
        }
        if (!entry.is_folder) {
            files.emplace_back(composed(name));
        } else if (!entry.is_link) {
            add_files_in(root, name + '/', files, progress);
        }
    }
    if (error) {
        throw InputError(root, "the folder cannot be read: " + cause_of(error));
    }
}

}  // namespace

class SourceFiles::Archive {
public:
    explicit Archive(const Path& zip) : file(zip), stamp(stamp_of(zip)) {
        int code = 0;
        zip_.reset(zip_open(openable(zip).string().c_str(), ZIP_RDONLY, &code));
        if (!zip_) {
            // Reading it names a Git LFS pointer as such.
            constexpr int longest_pointer = 1024;
            if (stamp.bytes > 0 && stamp.bytes < longest_pointer) {
                static_cast<void>(read_file(zip));
            }
            zip_error_t error;
            zip_error_init_with_code(&error, code);
            const std::string cause = lower_case(zip_error_strerror(&error));
            zip_error_fini(&error);
            throw ArchiveError(zip, "the ZIP cannot be read: " + cause, "download or pack it again");
        }
        std::uint64_t total = 0;
        for (zip_int64_t index = 0; index < zip_get_num_entries(zip_.get(), 0); ++index) {
            total += list_member(index);
            if (total > most_archive_bytes) {
                throw ArchiveError(zip, "the ZIP unpacks to more than " + byte_count(most_archive_bytes));
            }
        }
    }

    [[nodiscard]] Bytes read(const Path& path) {
        const auto member = members.find(key_of(path));
        if (member == members.end() || member->second.bytes == 0) {
            throw InputError(path, member == members.end() ? "the file does not exist" : "the file is empty");
        }
        const std::lock_guard lock(mutex_);
        const std::unique_ptr<zip_file_t, int (*)(zip_file_t*)> stream(
            zip_fopen_index(zip_.get(), member->second.index, 0), zip_fclose);
        if (!stream) {
            throw ArchiveError(path, "the entry cannot be unpacked: " + lower_case(zip_strerror(zip_.get())));
        }
        // The spare byte shows an entry that goes on, and the second read has the checksum tested.
        Bytes contents(member->second.bytes + 1);
        const zip_int64_t count = zip_fread(stream.get(), contents.data(), contents.size());
        if (count + 1 != std::ssize(contents) || zip_fread(stream.get(), &contents.back(), 1) != 0) {
            throw ArchiveError(
                path, count == std::ssize(contents) ? "the entry unpacks past its stated size" : "the entry is damaged",
                "download or pack the ZIP again");
        }
        contents.pop_back();
        return contents;
    }

    [[nodiscard]] Path key_of(const Path& member) const {
        return composed(member.lexically_relative(file).generic_string());
    }

    struct Member {
        zip_int64_t index = 0;
        std::uint64_t bytes = 0;
    };

    Path file;
    FileStamp stamp;
    std::map<Path, Member> members;

private:
    // Returns its unpacked size.
    std::uint64_t list_member(zip_int64_t index) {
        zip_stat_t entry;
        if (zip_stat_index(zip_.get(), index, 0, &entry) != 0) {
            throw ArchiveError(file, "the ZIP is damaged");
        }
        std::string name = entry.name;
        std::ranges::replace(name, '\\', '/');
        if (points_outside(name)) {
            throw ArchiveError(file, fmt::format("the entry \"{}\" points outside the ZIP", name));
        }
        if (entry.size > most_member_bytes) {
            throw ArchiveError(
                file, fmt::format("the entry \"{}\" unpacks to more than {}", name, byte_count(most_member_bytes)));
        }
        if (entry.comp_method <= ZIP_CM_DEFLATE &&
            entry.size / deflate_ratio > std::min<std::uint64_t>(entry.comp_size, stamp.bytes)) {
            throw ArchiveError(file, fmt::format("the entry \"{}\" promises more than the ZIP can hold", name));
        }
        const Path path = Path(composed(name)).lexically_normal();
        if (path.has_filename() && std::none_of(path.begin(), path.end(), is_hidden_or_system)) {
            members[path] = {index, entry.size};
        }
        return entry.size;
    }

    std::mutex mutex_;
    std::unique_ptr<zip_t, void (*)(zip_t*)> zip_{nullptr, zip_discard};
};

bool is_hidden_or_system(const Path& name) {
    return name.string().starts_with('.') || name == "__MACOSX";
}

bool has_zip_extension(const Path& file) {
    return std::ranges::count(zip_extensions, lower_case_extension(file)) > 0;
}

Path holder_of(const Path& file) {
    return is_embedded(file) ? file.parent_path().parent_path() : file;
}

bool is_embedded(const Path& file) {
    return file.parent_path().filename() == embedded_folder;
}

std::shared_ptr<SourceFiles::Archive> SourceFiles::open(const Path& zip) {
    const std::lock_guard lock(mutex_);
    std::shared_ptr<Archive>& archive = archives_[zip];
    if (!archive || archive->stamp != stamp_of(zip)) {
        archive = std::make_shared<Archive>(zip);
    }
    return archive;
}

std::shared_ptr<SourceFiles::Archive> SourceFiles::archive_around(const Path& file) {
    Path above = file;
    while (above.has_relative_path() && !stamp_of(above).exists) {
        above = above.parent_path();
    }
    return above != file && is_plain_file(above) ? open(above) : nullptr;
}

Bytes SourceFiles::read(const Path& file, std::uint64_t most_bytes) {
    const std::shared_ptr<Archive> archive = archive_around(file);
    return archive ? archive->read(file) : read_file(file, most_bytes);
}

FileStamp SourceFiles::stamp(const Path& file) {
    if (const FileStamp own = stamp_of(file); own.exists) {
        return own;
    }
    if (is_embedded(file)) {
        return stamp_of(holder_of(file));
    }
    const std::shared_ptr<Archive> archive = archive_around(file);
    return archive && archive->members.contains(archive->key_of(file)) ? archive->stamp : FileStamp();
}

std::shared_ptr<const std::vector<std::string>> SourceFiles::names_beside(const Path& file) {
    const Path folder = file.has_parent_path() ? file.parent_path() : ".";
    const FileStamp now = stamp_of(folder);
    const std::lock_guard lock(mutex_);
    Listing& listing = listings_[folder];
    if (!listing.names || listing.stamp != now) {
        std::vector<std::string> names;
        std::error_code error;
        for (const FolderEntry& entry : list_entries(folder, error)) {
            names.push_back(composed(entry.name.stem().string()));
        }
        listing = {now, std::make_shared<const std::vector<std::string>>(std::move(names))};
    }
    return listing.names;
}

std::vector<Path> SourceFiles::below(const Path& root, Progress& progress) {
    progress.begin("finding images", 0);
    if (!stamp_of(root).exists) {
        throw InputError(root, has_zip_extension(root) ? "the file does not exist" : "the folder does not exist");
    }
    std::vector<Path> files;
    if (is_folder(root)) {
        add_files_in(root, "", files, progress);
    } else {
        const std::shared_ptr<Archive> archive = open(root);
        for (const auto& member : archive->members) {
            files.push_back(member.first);
        }
    }
    // As text, since systems order paths differently.
    std::vector<std::string> names(files.size());
    std::ranges::transform(files, names.begin(), [](const Path& file) { return file.generic_string(); });
    std::ranges::sort(names);
    return {names.begin(), names.end()};
}

}  // namespace mipwright
