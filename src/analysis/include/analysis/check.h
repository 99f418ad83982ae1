#pragma once

#include "analysis/footprint.h"
#include "analysis/model_fit.h"
#include "analysis/score_cache.h"
#include "atlas/partial_faces.h"
#include "pipeline/image_cache.h"

namespace mipwright {

struct LevelCheck {
    Size size;
    double coverage = 0;
    std::optional<double> bleed;  // Only in an atlas.
};

// An image, a layer of one, or a cell.
struct PartCheck {
    std::string name;
    DetailedScores scores;
    std::vector<LevelCheck> levels;
    int texels_across = 1;
    Viewing viewing;
    AlphaMode alpha_mode = AlphaMode::Opaque;
    bool has_seam = false;  // A cell whose opposite edges do not meet.
};

struct Checked {
    Path file;
    bool is_atlas = false;
    bool as_stored = false;  // The mips are those that the file came with.
    RoleChoice role;
    Sampler sampler;
    int plain_max_lod = 0;  // In an atlas, for a game without our shader.
    std::string driver;     // Its name. Empty for the model.
    std::vector<PartCheck> parts;
    std::vector<LevelCheck> levels;  // For an atlas, of its page.
    std::vector<PartialFace> partial_faces;
    std::vector<Image> pictures;            // Those of `Scorer::pictures`, for the worst part.
    std::vector<DetailedScores> baselines;  // Of the worst part without mips, then with the naive box.
    Diagnostics warnings;
    std::string name;                    // In the folder or the project that was checked.
    std::optional<Footprint> footprint;  // An image has one only where it is checked for a target.
    std::optional<ModelFit> on_model;
    std::vector<Checked> textures;  // Those of a project with no atlas, worst first. All the above is the first's.

    [[nodiscard]] static Checked of_textures(std::vector<Checked> textures);
    // Its textures, or else itself.
    [[nodiscard]] std::span<const Checked> subjects() const;
    // The part with the greatest error, whose scores stand for the whole.
    [[nodiscard]] const PartCheck& worst() const;
    [[nodiscard]] double error() const { return worst().scores.error; }
    // As the JSON has it, so that a score can serve as its own limit.
    [[nodiscard]] double reported_error() const { return std::round(error() * 1e3) / 1e3; }
};

struct CheckExtras {
    bool pictures = false;
    bool baselines = false;
    std::optional<int> only_part;
    bool levels = true;  // Each level's coverage and bleeding in an atlas, which findings need and a ranking does not.
    Gpu gpu;
    std::shared_ptr<ScoreCache> cache;        // May be null.
    std::shared_ptr<const ModelViews> model;  // Its textures are scored on it. May be null.
    Target target = Target::Desktop;          // For the memory that a model leaves unused.
};

// A DDS or KTX2 is checked as stored, unless a setting asks for other texels.
[[nodiscard]] Checked check_texture(const LooseTexture& texture, const CheckExtras& extras, ImageCache& images,
                                    Progress& progress);

// Scores each cell as it is read from its page. `project` is what the atlas was baked from.
[[nodiscard]] Checked check_atlas(const Project& project, const BakedAtlas& atlas, const CheckExtras& extras,
                                  Progress& progress);
// Scores the atlas, or the textures of a project that has none.
[[nodiscard]] Checked check_project(const Project& project, const CheckExtras& extras, ImageCache& images,
                                    Progress& progress);

// "clean", "slight", "visible" or "strong".
[[nodiscard]] std::string_view rating_of(double score);
// "40 cm", "3.5 m", "120 m".
[[nodiscard]] std::string metres_text(double metres);
// "Our mips, linear sampling, 8× anisotropy, LOD bias 0, cutout".
[[nodiscard]] std::string sampler_text(const Checked& checked);
// Whose sampler the scores hold for, where that matters: plain anisotropic filtering differs between drivers.
[[nodiscard]] bool depends_on_driver(const Checked& checked);
// In the order of their weight. Distances follow the worst part's viewing.
[[nodiscard]] std::vector<Finding> findings_of(const Checked& checked);

}  // namespace mipwright
