#pragma once

#include "base/error.h"
#include "base/progress.h"
#include "image/image.h"

#include <atomic>
#include <list>
#include <map>
#include <memory>
#include <mutex>

namespace mipwright {

// Decoded files, kept while they are unchanged on disk and fit the budget. Safe to share between threads.
class ImageCache {
public:
    explicit ImageCache(std::size_t budget_bytes = std::size_t{1} << 30U) : budget_bytes_(budget_bytes) {}

    // Everything in the file, as it is stored.
    [[nodiscard]] std::shared_ptr<const TextureLayers> load_layers(const Path& file, Progress& progress);
    // Level 0 of the first layer, neither compressed nor premultiplied.
    [[nodiscard]] std::shared_ptr<const Texture> load(const Path& file, const Progress& whole);
    void clear();

    // How often a load has found that a file was changed on disk.
    [[nodiscard]] int changes_seen() const { return changes_seen_; }

private:
    struct Entry {
        Path file;
        std::filesystem::file_time_type modified;
        std::uintmax_t file_bytes = 0;
        std::shared_ptr<const TextureLayers> texture;
    };

    void forget(const Path& file);

    std::mutex mutex_;
    std::list<Entry> entries_;  // The most recently used comes first.
    std::map<Path, std::list<Entry>::iterator> by_file_;
    std::size_t budget_bytes_;
    std::size_t held_bytes_ = 0;
    std::atomic<int> changes_seen_ = 0;
};

}  // namespace mipwright
