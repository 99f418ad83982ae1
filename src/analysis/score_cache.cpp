#include "analysis/score_cache.h"

namespace mipwright {

DetailedScores ScoreCache::scores_for(const Key& key, const std::function<DetailedScores()>& make) {
    constexpr std::size_t most_entries = 100'000;
    std::unique_lock lock(mutex_);
    if (const auto known = known_.find(key); known != known_.end()) {
        return known->second;
    }
    lock.unlock();
    const DetailedScores scores = make();
    lock.lock();
    if (known_.size() >= most_entries) {
        known_.clear();
    }
    return known_[key] = scores;
}

std::size_t ScoreCache::size() const {
    const std::lock_guard lock(mutex_);
    return known_.size();
}

}  // namespace mipwright
