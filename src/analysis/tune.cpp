#include "analysis/tune.h"

#include "base/parallel.h"
#include "mips/chain.h"
#include "pipeline/baking.h"
#include "search.h"
#include "test_subjects.h"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>

namespace mipwright {
namespace {

// A surface's errors at each of a row of biases.
struct BiasCurve {
    static constexpr int steps = 61;
    std::array<double, steps> errors{};

    static double bias_at(std::ptrdiff_t step) { return rounded_bias(-2 + 0.1 * static_cast<double>(step)); }

    static BiasCurve of(const Scorer& scorer, Surface surface, Progress& progress) {
        BiasCurve curve;
        for (int step = 0; step < steps; ++step, progress.advance(0)) {
            surface.sampler.lod_bias = bias_at(step);
            curve.errors.at(step) = scorer.error(surface);
        }
        return curve;
    }
};

// A smaller gain is lost in the rounding of the scores.
bool gains(double error, double over) {
    return error < over - 1e-3;
}

void find_lone_bias(Tuned& tuned, std::span<const BiasCurve> parts) {
    tuned.lone_bias = tuned.before.sampler.lod_bias;
    tuned.lone_bias_error = tuned.before.error();
    for (int step = 0; step < BiasCurve::steps && !parts.empty(); ++step) {
        const auto error_of = [&](const BiasCurve& curve) { return curve.errors.at(step); };
        if (const double error = error_of(std::ranges::max(parts, {}, error_of)); gains(error, tuned.lone_bias_error)) {
            tuned.lone_bias = BiasCurve::bias_at(step);
            tuned.lone_bias_error = error;
        }
    }
}

// A threshold apart from the cutoff bends alpha further, and so thickens or thins what is drawn.
std::vector<std::optional<double>> thresholds_around(double cutoff) {
    const auto tidy = [](double threshold) { return std::round(threshold * 100) / 100; };
    return {cutoff, tidy(cutoff * 0.6), tidy(0.4 + cutoff * 0.6)};
}

SearchTask task_of(GroundTruth truth, const Texture& source, const MipSettings& settings, const Image* normals,
                   const Progress& whole) {
    Progress part = Progress::part_of(whole);
    const Texture start = make_mips(source, settings, part, normals);
    const int dropped = full_level_count(source.size()) - full_level_count(start.size());
    const auto filter = [=, &whole](const Filtering& filtering) {
        Progress own = Progress::part_of(whole);
        Texture plain = make_plain_mips(source, settings.with(filtering), own, normals);
        plain.levels.erase(plain.levels.begin(), plain.levels.begin() + (dropped == 0 ? 1 : 0));
        return plain.levels.empty() ? plain : compress_mips(plain, source, settings.with(filtering), own);
    };
    return {.truth = std::move(truth),
            .filter = filter,
            .unfiltered = start.with_levels(dropped == 0 ? std::vector{start.top()} : std::vector<Image>()),
            .skipped_levels = std::max(dropped - 1, 0),
            .coverages = {settings.alpha_coverage}};
}

SearchTask cell_task(const BakedAtlas& atlas, const AtlasUnderTest& tested, std::size_t cell, const Progress& whole) {
    constexpr int probes_for_a_cell = 4096;
    const Texture source = atlas.cells[cell].colour.texture();
    SearchTask task = task_of(tested.truth(cell), source, atlas.mips_for(atlas.cells[cell]), nullptr, whole);
    task.probes = probes_for_a_cell;
    if (task.truth.shading.alpha_mode == AlphaMode::Cutout && task.coverages.front() &&
        !atlas.settings.mips.alpha_coverage) {
        task.coverages = thresholds_around(atlas.settings.alpha_cutoff);
    }
    return task;
}

// The mean of the biases that the worst cells would each choose, weighted by their squared errors.
double shared_bias(const BakedAtlas& atlas, const AtlasUnderTest& tested, const Checked& before, Progress& progress) {
    constexpr std::size_t most_voters = 6;
    const auto error_of = [&](std::size_t cell) { return before.parts[cell].scores.error; };
    std::vector<std::size_t> voters(before.parts.size());
    std::iota(voters.begin(), voters.end(), 0);
    std::ranges::stable_sort(voters, std::greater<>(), error_of);
    voters.resize(std::min(voters.size(), most_voters));
    std::vector<double> votes(voters.size());
    parallel_for_parts("choosing a bias", voters.size(), progress, [&](std::size_t index, Progress& part) {
        votes[index] = search(cell_task(atlas, tested, voters[index], part), part).lod_bias;
    });
    double sum = 0;
    double weight = 1e-12;
    for (std::size_t index = 0; index < voters.size(); ++index) {
        sum += votes[index] * std::pow(error_of(voters[index]), 2);
        weight += std::pow(error_of(voters[index]), 2);
    }
    return rounded_bias(sum / weight);
}

// Searches each cell alone, then takes back whatever does not help on the real page.
ApplyTuning tuned_cells(const Project& project, const BakedAtlas& atlas, const AtlasUnderTest& tested, double bias,
                        ImageCache& images, Progress& progress) {
    std::vector<Filtering> found(atlas.cells.size());
    parallel_for_parts("tuning cells", found.size(), progress, [&](std::size_t cell, Progress& part) {
        SearchTask task = cell_task(atlas, tested, cell, part);
        task.holds_bias = true;
        task.truth.sampler.lod_bias = bias;
        found[cell] = search(task, part).filtering;
    });
    ApplyTuning edit{.lod_bias = bias};
    const Checked unchanged = check_atlas(edited(project, edit), atlas, {}, progress);
    for (std::size_t cell = 0; cell < found.size(); ++cell) {
        edit.cells[tested.table().cells[cell].id] = found[cell];
    }
    const Checked changed = check_project(edited(project, edit), {}, images, progress);
    for (std::size_t cell = 0; cell < found.size(); ++cell) {
        if (!gains(changed.parts[cell].scores.error, unchanged.parts[cell].scores.error)) {
            edit.cells.erase(tested.table().cells[cell].id);
        }
    }
    return edit;
}

// `check` gives the scores after an edit.
void settle(Tuned& tuned, const ApplyTuning& searched, const std::function<Checked(const ApplyTuning&)>& check) {
    tuned.edit = searched;
    tuned.after = check(searched);
    if (tuned.after.error() > tuned.lone_bias_error ||
        (!searched.changes_mips() && gains(tuned.lone_bias_error, tuned.after.error()))) {
        tuned.edit = {.texture = searched.texture, .lod_bias = tuned.lone_bias};
        tuned.after = check(tuned.edit);
    }
    ApplyTuning without_bias = tuned.edit;
    without_bias.lod_bias = tuned.before.sampler.lod_bias;
    tuned.error_at_old_bias =
        without_bias.lod_bias == tuned.edit.lod_bias ? tuned.after.error() : check(without_bias).error();
}

}  // namespace

double Tuned::share_owed_to_bias() const {
    const double gain = before.error() - after.error();
    return gain > 0 ? std::clamp((error_at_old_bias - after.error()) / gain, 0.0, 1.0) : 0;
}

std::string Tuned::summary() const {
    const bool keeps_bias = edit.lod_bias == before.sampler.lod_bias;
    if (keeps_bias && !edit.changes_mips()) {
        return fmt::format("Nothing that was tried beats the error of {:.1f}.", before.error());
    }
    std::string gain = fmt::format("The error goes from {:.1f} to {:.1f}.", before.error(), after.error());
    if (const double was = before.worst().scores.shimmer, is = after.worst().scores.shimmer; is > was + 1) {
        gain += fmt::format(" The price is more shimmer, {:.1f} for {:.1f}{}.", is, was,
                            after.worst().alpha_mode == AlphaMode::Cutout ? "; the alpha mode coverage would cure that"
                                                                          : "");
    }
    if (keeps_bias) {
        return fmt::format("{} The LOD bias stays at {:+g}.", gain, edit.lod_bias);
    }
    return fmt::format("{} Set the engine's LOD bias to {:+g}: {:.0f}% of the gain is owed to it. The old mips would "
                       "score {:.1f} at their own best bias, {:+g}.",
                       gain, edit.lod_bias, 100 * share_owed_to_bias(), lone_bias_error, lone_bias);
}

Tuned tune_texture(const LooseTexture& texture, bool hold_bias, ImageCache& images, Progress& progress) {
    const MipInput input(texture, images, progress);
    Tuned tuned{.before = check_texture(texture, {}, images, progress)};
    const std::size_t worst_layer = &tuned.before.worst() - tuned.before.parts.data();

    std::vector<BiasCurve> curves;
    for (std::size_t layer = 0; !hold_bias && layer < tuned.before.parts.size(); ++layer) {
        const TextureUnderTest tested(texture, input, layer, progress);
        const Scorer scorer(tested.truth, {}, progress);
        curves.push_back(BiasCurve::of(scorer, scorer.surface_of(tested.chain), progress));
    }
    find_lone_bias(tuned, curves);

    const TextureUnderTest tested(texture, input, worst_layer, progress);
    SearchTask task = task_of(tested.truth, tested.layer.source, tested.layer.settings, input.normals(), progress);
    task.truth.sampler =
        Sampler::of(texture.sampler, Sampling::Linear, full_level_count(tested.layer.source.size()) - 1);
    task.holds_bias = hold_bias;
    const AlphaMode mode = tested.truth.shading.alpha_mode;
    if (mode == AlphaMode::Cutout && !texture.mips.alpha_coverage) {
        task.coverages = thresholds_around(texture.sampler.alpha_cutoff);
    }
    const Found found = search(task, progress);

    settle(tuned,
           {.texture = texture.path,
            .filtering = found.filtering,
            .lod_bias = found.lod_bias,
            .replaces_stored_mips = tuned.before.as_stored},
           [&](const ApplyTuning& edit) { return check_texture(edit.applied_to(texture), {}, images, progress); });
    if (!gains(tuned.after.error(), tuned.before.error())) {
        tuned.edit = {.texture = texture.path, .lod_bias = texture.sampler.lod_bias};
        tuned.after = tuned.before;
        tuned.error_at_old_bias = tuned.before.error();
    }
    return tuned;
}

std::vector<Tuned> tune_textures(const Project& project, bool hold_bias, ImageCache& images, Progress& progress) {
    std::vector<Tuned> all(project.textures.size());
    parallel_for_parts("tuning textures", all.size(), progress, [&](std::size_t index, Progress& part) {
        all[index] = tune_texture(project.textures[index], hold_bias, images, part);
    });
    return all;
}

Tuned tune_project(const Project& project, bool hold_bias, ImageCache& images, Progress& progress) {
    const BakeReport baked = bake_whole(project, images, progress);
    const BakedAtlas& atlas = *baked.atlas;
    const AtlasUnderTest tested(project, atlas);
    Tuned tuned{.before = check_atlas(project, atlas, {}, progress)};
    append(tuned.before.warnings, baked.warnings);

    std::vector<BiasCurve> curves(hold_bias ? 0 : atlas.cells.size());
    parallel_for_parts("trying biases", curves.size(), progress, [&](std::size_t cell, Progress& part) {
        curves[cell] = BiasCurve::of(Scorer(tested.truth(cell), {}, part), tested.surface(cell), part);
    });
    find_lone_bias(tuned, curves);

    const auto check = [&](const ApplyTuning& edit) {
        return check_project(edited(project, edit), {}, images, progress);
    };
    const double bias = hold_bias ? tuned.lone_bias : shared_bias(atlas, tested, tuned.before, progress);
    ApplyTuning searched = tuned_cells(project, atlas, tested, bias, images, progress);
    // Most cells' choice can fail the worst one, whose scores count.
    if (bias != tuned.lone_bias && check(searched).error() > tuned.lone_bias_error) {
        searched = tuned_cells(project, atlas, tested, tuned.lone_bias, images, progress);
    }
    settle(tuned, searched, check);
    return tuned;
}

}  // namespace mipwright
