#pragma once

#include "analysis/scorer.h"

#include <functional>

namespace mipwright {

struct SearchTask {
    GroundTruth truth;
    // The levels that a filtering makes, as they would be stored.
    std::function<Texture(const Filtering&)> filter;
    Texture unfiltered;                            // The levels above those: level 0, or none.
    int skipped_levels = 0;                        // Filtered levels that a cap on the size drops.
    std::vector<std::optional<double>> coverages;  // Each is tried, beginning with the first.
    bool holds_bias = false;                       // At that of the truth's sampler.
    int probes = 0;                                // As in Scorer::Effort.
};

struct Found {
    Filtering filtering;
    double lod_bias = 0;
};

// Looks for the least error, on views that no score comes from.
[[nodiscard]] Found search(const SearchTask& task, Progress& progress);

// The nearest bias of those that a search gives, which are easy to type.
[[nodiscard]] double rounded_bias(double bias);

}  // namespace mipwright
