#include "known_digests.h"

#include "digests.h"
#include "platform/files.h"

#include <fmt/format.h>
#include <xxhash.h>

#include <algorithm>

namespace mipwright {
namespace {

std::uint64_t hash_of_text(const std::string& text) {
    return XXH3_64bits(text.data(), text.size());
}

std::uint64_t stamp_key(const Path& file) {
    const FileStamp stamp = stamp_of(file);
    return hash_of_text(
        fmt::format("{} {} {} {}", stamp.changed_nanoseconds, stamp.bytes, stamp.node, file.filename().string()));
}

void forget_oldest(const Path& folder) {
    constexpr std::size_t most_kept = 64;
    std::vector<std::pair<std::int64_t, Path>> files;
    for (const Path& file : entries_of(folder)) {
        files.emplace_back(stamp_of(file).changed_nanoseconds, file);
    }
    std::ranges::sort(files, std::greater<>());
    for (std::size_t index = most_kept; index < files.size(); ++index) {
        remove_file(files[index].second);
    }
}

}  // namespace

KnownDigests::KnownDigests(const Path& cooked_folder)
    : file_(cache_folder() / "cooks" / fmt::format("{:016x}", hash_of_text(resolved(cooked_folder).string()))) {
    auto stream = stream_of(file_);
    for (std::uint64_t key = 0, digest = 0; stream >> std::hex >> key >> digest;) {
        by_stamp_[key] = {digest};
    }
}

std::string KnownDigests::of(const Path& file, Progress& progress) {
    const std::uint64_t key = stamp_key(file);
    std::unique_lock lock(mutex_);
    if (const auto known = by_stamp_.find(key); known != by_stamp_.end()) {
        known->second.is_used = true;
        return fmt::format("{:016x}", known->second.digest);
    }
    lock.unlock();
    std::string digest = digest_on_disk(file, false, progress);
    lock.lock();
    if (!digest.empty()) {
        by_stamp_[key] = {std::stoull(digest, nullptr, 16), true};
        has_news_ = true;
    }
    return digest;
}

void KnownDigests::learn(const Path& file, const std::string& digest) {
    const std::uint64_t key = stamp_key(file);
    const std::lock_guard lock(mutex_);
    by_stamp_[key] = {std::stoull(digest, nullptr, 16), true};
    has_news_ = true;
}

void KnownDigests::save() const {
    if (!has_news_ || !create_folders(file_.parent_path())) {
        return;
    }
    std::string text;
    for (const auto& [key, known] : by_stamp_) {
        text += known.is_used ? fmt::format("{:x} {:x}\n", key, known.digest) : "";
    }
    try {
        replace_quickly(file_, text);
        forget_oldest(file_.parent_path());
    } catch (const std::runtime_error&) {
        remove_file(file_);
    }
}

}  // namespace mipwright
