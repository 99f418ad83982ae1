#include "base/text.h"
#include "disk.h"
#include "platform/files.h"

#include <fmt/core.h>

#include <algorithm>
#include <mutex>
#include <random>
#include <set>
#include <utility>

namespace mipwright {
namespace {

struct Staging {
    std::mutex mutex;  // Held while names on the disk change.
    std::set<StagedFiles*> living;
};

constexpr std::string_view part_prefix = ".mipwright-";

// The disk starts on each piece while the next is copied, which leaves little for the final sync to wait for.
bool write_all(ByteSpan bytes, std::FILE* stream) {
    constexpr std::size_t piece_bytes = std::size_t{4} << 20U;
    for (std::size_t at = 0; at < bytes.size(); at += piece_bytes) {
        const std::size_t count = std::min(piece_bytes, bytes.size() - at);
        if (std::fwrite(&bytes[at], 1, count, stream) != count) {
            return false;
        }
        if (count == piece_bytes) {
            start_flushing(stream);
        }
    }
    return true;
}

void require_allowed_name(const Path& path) {
    if (!is_allowed_name(path.filename())) {
        throw InputError(path, "Windows forbids this name",
                         "choose another, without any of <>:\"|?* and unlike con or nul");
    }
}

void require_not_read_only(const Path& file, const EntryFacts& facts) {
    if (facts.is_read_only) {
        throw MachineError(file, "the file is read-only", "check it out, or make it writable");
    }
}

// It is never destroyed, since a signal may come while the program ends.
Staging& staging() {
    static auto* const all = new Staging;
    return *all;
}

}  // namespace

StagedFiles::StagedFiles(Flushing flushing) : flushing_(flushing) {
    const std::lock_guard lock(staging().mutex);
    staging().living.insert(this);
}

StagedFiles::~StagedFiles() {
    const std::lock_guard lock(staging().mutex);
    staging().living.erase(this);
    remove_temporaries();
}

void StagedFiles::abandon_all() {
    staging().mutex.lock();
    for (StagedFiles* files : staging().living) {
        files->remove_temporaries();
    }
}

void StagedFiles::remove_temporaries() {
    for (const Staged& file : staged_) {
        delete_entry(file.temporary);
    }
    while (!created_folders_.empty()) {
        delete_entry(created_folders_.back());
        created_folders_.pop_back();
    }
}

void StagedFiles::create_folder(const Path& folder) {
    const EntryFacts::Kind kind = facts_of(folder).kind;
    if (kind == EntryFacts::Kind::Folder) {
        return;
    }
    require_allowed_name(folder);
    if (kind != EntryFacts::Kind::None) {
        throw InputError(folder, "this is a file, but the output needs a folder here");
    }
    if (folder.has_relative_path()) {
        create_folder(folder.parent_path());
    }
    if (const std::error_code error = make_folder(folder); !error) {
        created_folders_.push_back(folder);
    } else if (!is_folder(folder)) {
        throw MachineError(folder, "the folder cannot be created: " + cause_of(error));
    }
}

void StagedFiles::lock(const Path& folder) {
    const Path place = resolved(folder);
    {
        const std::lock_guard lock(staging().mutex);
        create_folder(place);
    }
    folder_lock_ = lock_folder(place);
}

void StagedFiles::add(const Path& target, std::span<const ByteSpan> parts) {
    require_allowed_name(target);
    const Path destination = resolved(target);
    const EntryFacts old = facts_of(destination);
    if (old.kind != EntryFacts::Kind::None && old.kind != EntryFacts::Kind::File) {
        throw InputError(target, "this is a folder or a device, but the output is a file");
    }
    require_not_read_only(target, old);
    std::unique_lock lock(staging().mutex);
    create_folder(destination.parent_path());

    const Path temporary = destination.parent_path() /
                           fmt::format("{}{:08x}.{}.part", part_prefix, std::random_device{}(), own_process_id());
    std::error_code error;
    const File stream = open_file(temporary, FileUse::CreateNew, error);
    if (stream) {
        staged_.push_back({target, destination, temporary});
    }
    lock.unlock();
    const auto write = [&](ByteSpan part) { return write_all(part, stream.get()); };
    if (!stream || !std::ranges::all_of(parts, write) ||
        !(flushing_ == Flushing::Awaited ? flush_to_disk(stream.get()) : std::fflush(stream.get()) == 0)) {
        throw MachineError(target, "the file cannot be written: " + cause_of(error));
    }
    start_flushing(stream.get());
    copy_permissions(destination, temporary);
}

void StagedFiles::add(const Path& target, std::string_view text) {
    add(target, ByteSpan(reinterpret_cast<const std::uint8_t*>(text.data()), text.size()));
}

void StagedFiles::remove(const Path& file) {
    require_not_read_only(file, facts_of(file));
    outdated_.push_back(file);
}

void StagedFiles::remove_abandoned_parts(const Path& folder) {
    for (const Path& file : entries_of(folder)) {
        const std::string writer = file.stem().extension().string();
        if (file.filename().string().starts_with(part_prefix) && file.extension() == ".part" &&
            (writer.empty() || !is_running(parse_integer(writer.substr(1)).value_or(0)))) {
            outdated_.push_back(file);
        }
    }
}

std::vector<Path> StagedFiles::commit() {
    const std::lock_guard lock(staging().mutex);
    std::set<Path> folders;
    std::vector<Path> targets;
    for (const Staged& file : staged_) {
        if (const std::error_code error = move_entry(file.temporary, file.destination)) {
            throw MachineError(file.target, "the file cannot be replaced: " + cause_of(error));
        }
        targets.push_back(file.target);
        folders.insert(file.destination.parent_path());
    }
    for (const Path& file : std::exchange(outdated_, {})) {
        if (const std::error_code error = delete_entry(file)) {
            throw MachineError(file, "the old file cannot be removed: " + cause_of(error));
        }
    }
    if (flushing_ == Flushing::Awaited) {
        std::ranges::for_each(folders, flush_folder);
    }
    staged_.clear();
    created_folders_.clear();
    return targets;
}

}  // namespace mipwright
