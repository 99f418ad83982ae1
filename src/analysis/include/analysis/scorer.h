#pragma once

#include "analysis/views.h"

namespace mipwright {

// Counts the changes of method that move scores.
inline constexpr int metric_version = 1;

// In 8-bit steps of the screen. docs/moire.md says what each means.
struct Scores {
    double error = 0;
    double aliasing = 0;
    double blur = 0;
    double shimmer = 0;
    double brightness_shift = 0;
};

struct DetailedScores : Scores {
    std::array<Scores, distance_bands> by_distance;
};

// What a chain is held against.
struct GroundTruth {
    Texture texture;  // Level 0, not compressed.
    Edges edges;
    std::optional<UvWindow> window;
    Shading shading;
    Sampler sampler;

    // Some chain of it, read in the same way.
    [[nodiscard]] Surface surface_of(const Texture& chain) const;
};

// Makes the reference once, and holds any number of surfaces against it.
class Scorer {
public:
    static constexpr int usual_probes = 12288;

    struct Effort {
        Views::Use use = Views::Use::Scoring;
        int probes = usual_probes;
        int samples = 1;  // A multiple of the usual.
    };

    Scorer(const GroundTruth& truth, const Effort& effort, Progress& progress);

    // As the truth makes it, but sharing level 0 where that is the same.
    [[nodiscard]] Surface surface_of(const Texture& chain) const;

    [[nodiscard]] double error(const Surface& surface) const;
    // Only for views that are for scoring.
    [[nodiscard]] DetailedScores scores(const Surface& surface) const;

    // One view as the surface draws it, as it should be, and their difference.
    [[nodiscard]] std::array<Image, 3> pictures(const Surface& surface, Progress& progress) const;

private:
    GroundTruth truth_;
    Surface top_;
    Views views_;
    std::vector<Probe> later_probes_;
    Reference now_;
    Reference later_;
};

}  // namespace mipwright
