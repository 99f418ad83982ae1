#pragma once

#include "analysis/scorer.h"

#include <functional>
#include <mutex>
#include <unordered_map>

namespace mipwright {

// Cells' scores by their content, so that one repainted tile costs one tile. Safe to share between threads.
class ScoreCache {
public:
    struct Key {
        std::size_t texels = 0;  // A hash of all that the cell and its reference can read.
        std::optional<UvWindow> window;
        Shading shading;
        Sampler sampler;
        Gpu gpu;

        bool operator==(const Key&) const = default;
    };

    [[nodiscard]] DetailedScores scores_for(const Key& key, const std::function<DetailedScores()>& make);
    [[nodiscard]] std::size_t size() const;

private:
    struct Hash {
        std::size_t operator()(const Key& key) const { return key.texels; }
    };

    mutable std::mutex mutex_;
    std::unordered_map<Key, DetailedScores, Hash> known_;
};

}  // namespace mipwright
