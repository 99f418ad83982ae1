#include "cures.h"

#include <fmt/core.h>

#include <algorithm>

namespace mipwright {
namespace {

double coverage_miss_of(const Checked& checked) {
    double worst = 0;
    for (const PartCheck& part : checked.parts) {
        worst = std::max(worst, is_cut_out(part.alpha_mode) ? part.scores.coverage_miss() : 0);
    }
    return worst;
}

// A read counts as 2% more error. A fence that vanishes can have less error than one that is dithered, so a point of
// coverage counts as two steps.
double rank_of(double error, double coverage_miss, int reads) {
    return (error + 200 * coverage_miss) * (1 + 0.02 * reads);
}

}  // namespace

bool shimmers_for_little(const Scores& before, const Scores& after) {
    const double rise = after.shimmer - before.shimmer;
    return rise > std::max(0.15 * before.shimmer, 0.2) &&
           rise * before.error > 2 * (before.error - after.error) * before.shimmer;
}

bool shimmers_for_little(const Checked& before, const Checked& after) {
    const auto worst_of = [](const Checked& checked) {
        Scores worst;
        for (const PartCheck& part : checked.parts) {
            worst.error = std::max(worst.error, part.scores.error);
            worst.shimmer = std::max(worst.shimmer, part.scores.error > 0 ? part.scores.shimmer : 0);
        }
        return worst;
    };
    return shimmers_for_little(worst_of(before), worst_of(after));
}

std::vector<Cure> ranked_cures(const Tuned& tuned, const EditCheck& check) {
    const Sampler& old = tuned.before.sampler;
    std::vector<Cure> cures;
    const auto offer = [&](const std::string& name, const std::string& flags, const ApplyTuning& edit,
                           const Checked* known = nullptr) {
        const Checked after = known != nullptr ? *known : check(edit);
        if (!edit.reads && shimmers_for_little(tuned.before, after)) {
            return;
        }
        const double miss = coverage_miss_of(after);
        if (rank_of(after.error(), miss, 0) <
            0.98 * rank_of(tuned.before.error(), coverage_miss_of(tuned.before), 0) - 0.05) {
            cures.push_back({name, flags, edit, after.error(), miss,
                             after.sampler.reads > 0 ? after.sampler.reads : after.sampler.aniso});
        }
    };
    const Path& texture = tuned.edit.texture;
    if (tuned.lone_bias != old.lod_bias) {
        offer(fmt::format("LOD bias {:+g}", tuned.lone_bias), fmt::format("--lod-bias {:g}", tuned.lone_bias),
              {.texture = texture, .lod_bias = tuned.lone_bias});
    }
    if (tuned.edit.changes_mips()) {
        const bool has_bias = tuned.edit.lod_bias != old.lod_bias;
        ApplyTuning only_mips = tuned.edit;
        only_mips.lod_bias = old.lod_bias;
        offer("Tuned mips", "", only_mips, has_bias ? nullptr : &tuned.after);
        if (has_bias) {
            offer(fmt::format("Tuned mips, bias {:+g}", tuned.edit.lod_bias), "", tuned.edit, &tuned.after);
        }
    }
    // Our filter needs no bias, and for a cut-out it needs mips that keep their mean alpha.
    const bool has_cut_outs = std::ranges::any_of(tuned.before.parts, is_cut_out, &PartCheck::alpha_mode);
    const bool remakes = tuned.before.as_stored && (has_cut_outs || old.max_lod == 0);
    const auto shader = [&](int reads, bool multisamples) {
        return ApplyTuning{
            .texture = texture, .replaces_stored_mips = remakes, .reads = reads, .multisamples = multisamples};
    };
    const auto flags = [&](int reads) {
        return fmt::format("--reads {}{}{}", reads, old.lod_bias != 0 ? " --lod-bias 0" : "",
                           remakes ? " --remake-mips" : "");
    };
    for (const int reads : {4, usual_reads, most_reads}) {
        if (reads != old.reads || old.lod_bias != 0) {
            offer(fmt::format("Our shader, {} reads", reads), flags(reads), shader(reads, false));
        }
    }
    if (const int reads = old.reads > 0 ? old.reads : usual_reads;
        has_cut_outs && !(old.multisample && old.reads > 0)) {
        offer("Alpha to coverage", flags(reads) + " --multisample", shader(reads, true));
    }
    std::ranges::stable_sort(cures, {},
                             [](const Cure& cure) { return rank_of(cure.error, cure.coverage_miss, cure.reads); });
    return cures;
}

}  // namespace mipwright
