#pragma once

#include "analysis/score_cache.h"
#include "analysis/scorer.h"
#include "atlas/remedies.h"
#include "document/results.h"

namespace mipwright {

struct Bleeding {
    // In 8-bit steps. Less would not show.
    static constexpr double least_seen = 1;

    std::map<CellId, std::vector<double>> by_cell;  // For each level.
    // Only cells that bleed where it matters: in a level that the game reads, or before most are one texel.
    std::map<CellId, int> first_levels;
    std::vector<Remedy> remedies;

    [[nodiscard]] double of(CellId cell, int level) const;
};

// What is found out about all cells or all textures at once, and only while the selection wants it. The last findings
// stay until newer ones arrive.
class ProjectScores {
public:
    ProjectScores(Jobs& jobs, Notices& notices, const Results& results, std::shared_ptr<ImageCache> images)
        : jobs_(jobs), notices_(notices), results_(results), images_(std::move(images)) {}

    // Call it after the results' own update.
    void update(const Project& project, const Selection& selection);
    void clear();
    void reread_textures();

    // Each is null until it has first been made.
    [[nodiscard]] const std::shared_ptr<const Bleeding>& bleeding() const { return bleeding_; }
    [[nodiscard]] const std::shared_ptr<const std::map<CellId, double>>& errors() const { return errors_; }

    // Empty until it is made, and for a texture that cannot be read.
    [[nodiscard]] std::optional<Scores> scores_of(const Path& texture) const;

private:
    struct ScoredTexture {
        std::optional<LooseTexture> as_scored;
        std::optional<Scores> scores;
    };

    struct Request {
        std::shared_ptr<const BakedAtlas> atlas;
        Settings settings;

        bool operator==(const Request&) const = default;
    };

    void score_next_texture(const Project& project);

    Jobs& jobs_;
    Notices& notices_;
    const Results& results_;
    std::shared_ptr<ImageCache> images_;
    std::shared_ptr<ScoreCache> cache_ = std::make_shared<ScoreCache>();
    std::map<Path, ScoredTexture> textures_;
    Request bleeding_request_;
    Request errors_request_;
    std::shared_ptr<const Bleeding> bleeding_;
    std::shared_ptr<const std::map<CellId, double>> errors_;
};

}  // namespace mipwright
