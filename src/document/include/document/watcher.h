#pragma once

#include "pipeline/baking.h"

#include <condition_variable>
#include <functional>
#include <mutex>
#include <thread>
#include <unordered_map>

namespace mipwright {

// By the files' paths.
using FileStamps = std::unordered_map<std::string, FileStamp>;

// Notices when a project's files change. It polls their stamps, which works on network drives and however a painter
// saves, and it reports a change only once it has held for two looks, so a file that is half written is left alone.
class Watcher {
public:
    struct Files {
        std::shared_ptr<const StampedFiles> cells;  // As they were when they were read. May be null.
        FileStamps textures;
        std::vector<Source> sources;
        FileStamps project;
        std::vector<TextureFolder> texture_folders;
    };
    struct News {
        bool cells = false;
        bool textures = false;
        bool project = false;
        bool sources = false;  // A sync might find something. Also set once for new sources.
    };

    Watcher() = default;
    Watcher(const Watcher&) = delete;
    Watcher& operator=(const Watcher&) = delete;
    ~Watcher();

    // Polls on a thread of its own from now on, and calls `wake` from there when there is news.
    void start(std::function<void()> wake);
    void watch(Files files);
    // Looks now, without waiting out its pause.
    void hurry();
    // One look. Returns whether it found news.
    bool poll();
    [[nodiscard]] News take_news();

private:
    // A digest of what is watched, where 0 means that all is as it was read.
    struct Signal {
        std::size_t last = 0;
        std::size_t reported = 0;

        bool has_settled_on(std::size_t now);
    };

    std::mutex mutex_;
    std::shared_ptr<const Files> files_ = std::make_shared<const Files>();
    News news_;
    bool hurries_ = false;
    std::condition_variable timer_;
    // These belong to whoever polls.
    SourceFiles reader_;
    Signal cells_;
    Signal textures_;
    Signal texture_folders_;
    Signal sources_;
    Signal project_;
    std::jthread thread_;
};

}  // namespace mipwright
