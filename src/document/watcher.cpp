#include "document/watcher.h"

#include "codecs/codecs.h"
#include "platform/files.h"
#include "platform/unicode.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <condition_variable>

namespace mipwright {
namespace {

std::size_t digest_of(const std::string& name, const FileStamp& stamp = {}) {
    return std::hash<std::string>()(
        fmt::format("{} {} {} {}", stamp.changed_nanoseconds, stamp.bytes, stamp.node, name));
}

std::size_t difference_from(const std::string& name, const FileStamp& expected, SourceFiles& reader) {
    const FileStamp now = reader.stamp(name);
    return now == expected ? 0 : digest_of(name, now);
}

std::size_t differences_from(const FileStamps& expected, SourceFiles& reader) {
    std::size_t digest = 0;
    for (const auto& [name, stamp] : expected) {
        digest += difference_from(name, stamp, reader);
    }
    return digest;
}

std::size_t differences_from(const StampedFiles& expected, SourceFiles& reader) {
    std::size_t digest = 0;
    for (std::size_t file = 0; file < expected.stamps.size(); ++file) {
        digest += difference_from((*expected.paths)[file], expected.stamps[file], reader);
    }
    return digest;
}

// Repainting a tile needs no sync, so only its name counts. A sheet may have grown.
std::size_t catalogue_of(const Source& source, SourceFiles& reader) {
    if (source.path.empty() || !is_folder(source.path)) {
        return digest_of(source.path.string(), stamp_of(source.path));
    }
    std::size_t digest = 0;
    if (!source.only.empty()) {
        for (const Path& file : source.only) {
            digest += stamp_of(source.path / file).exists ? digest_of(file.string()) : 1;
        }
        return digest;
    }
    Progress progress;
    for (const Path& file : reader.below(source.path, progress)) {
        digest += digest_of(file.string(), has_image_extension(file) ? FileStamp() : stamp_of(source.path / file));
    }
    return digest;
}

}  // namespace

bool Watcher::Signal::has_settled_on(std::size_t now) {
    return std::exchange(last, now) == now && std::exchange(reported, now) != now && now != 0;
}

Watcher::~Watcher() {
    thread_.request_stop();
    hurry();
}

void Watcher::start(std::function<void()> wake) {
    thread_ = std::jthread([this, wake = std::move(wake)](const std::stop_token& stop) {
        using Clock = std::chrono::steady_clock;
        while (!stop.stop_requested()) {
            const Clock::time_point start = Clock::now();
            if (poll()) {
                wake();
            }
            // A huge project or a slow drive is looked at less often, so that watching takes under 2% of a core.
            const bool is_confirming =
                std::ranges::any_of(std::array{cells_, textures_, texture_folders_, sources_, project_},
                                    [](Signal signal) { return signal.last != signal.reported; });
            const Clock::duration pause = std::max<Clock::duration>(std::chrono::milliseconds(200),
                                                                    (is_confirming ? 1 : 70) * (Clock::now() - start));
            std::unique_lock lock(mutex_);
            timer_.wait_for(lock, pause, [this] { return std::exchange(hurries_, false); });
        }
    });
}

void Watcher::hurry() {
    const std::lock_guard lock(mutex_);
    hurries_ = true;
    timer_.notify_one();
}

void Watcher::watch(Files files) {
    const std::lock_guard lock(mutex_);
    files_ = std::make_shared<const Files>(std::move(files));
}

bool Watcher::poll() {
    std::unique_lock lock(mutex_);
    const std::shared_ptr<const Files> files = files_;
    lock.unlock();
    News found;
    try {
        found.cells = files->cells && cells_.has_settled_on(differences_from(*files->cells, reader_));
        found.textures = textures_.has_settled_on(differences_from(files->textures, reader_));
        found.project = project_.has_settled_on(differences_from(files->project, reader_));
        std::size_t catalogue = 0;
        for (const Source& source : files->sources) {
            catalogue += catalogue_of(source, reader_);
            for (const Path& base : source.bases) {
                catalogue += catalogue_of({.path = base}, reader_);
            }
        }
        found.sources = sources_.has_settled_on(catalogue);
        std::size_t images = 0;
        Progress progress;
        for (const TextureFolder& folder : files->texture_folders) {
            for (const Path& file : reader_.below(folder.path, progress)) {
                images += has_image_extension(file)
                              ? digest_of(file.string(), stamp_of(as_spelt_on_disk(folder.path / file)))
                              : 0;
            }
        }
        found.textures = texture_folders_.has_settled_on(images) || found.textures;
    } catch (const std::runtime_error&) {
        // A folder or a ZIP is being rewritten. The next look will tell.
    }
    lock.lock();
    news_ = {news_.cells || found.cells, news_.textures || found.textures, news_.project || found.project,
             news_.sources || found.sources};
    return found.project || found.cells || found.textures || found.sources;
}

Watcher::News Watcher::take_news() {
    const std::lock_guard lock(mutex_);
    return std::exchange(news_, {});
}

}  // namespace mipwright
