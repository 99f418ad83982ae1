// Sharpening one level does not reach the next. So for a filter and a width, one chain for each amount gives
// every mixture of amounts without filtering again, and trying a mixture or a bias costs only the sampler's time.

#include "search.h"

#include <algorithm>
#include <cmath>

namespace mipwright {
namespace {

constexpr std::array<double, 5> sharpenings{0, 0.3, 0.7, 1.2, 2};
constexpr std::array<double, 10> widths{0.5, 0.7, 0.85, 1, 1.15, 1.3, 1.5, 1.75, 2, 2.5};
constexpr int plain_width = 3;
// The views reach no further.
constexpr std::size_t levels_tuned_apart = distance_bands;
// A software driver takes far longer for each than the model.
constexpr int probes_on_a_driver = 1024;
// A smaller gain is not worth a change.
constexpr double least_gain = 1e-4;

struct Trial {
    Filtering filtering;
    int width = plain_width;   // An index into `widths`.
    std::vector<int> amounts;  // For each level, an index into `sharpenings`.
    double lod_bias = 0;
    double error = std::numeric_limits<double>::infinity();

    bool take_if_better(const Trial& other) {
        const bool better = other.error < error * (1 - least_gain);
        if (better) {
            *this = other;
        }
        return better;
    }
};

class Searcher {
public:
    Searcher(const SearchTask& task, Progress& progress)
        : task_(task), progress_(progress),
          scorer_(task.truth, {Views::Use::Searching, task.truth.gpu.driver ? probes_on_a_driver : task.probes},
                  progress),
          unfiltered_(task.unfiltered.levels.empty() ? task.truth.surface_of(task.unfiltered)
                                                     : scorer_.surface_of(task.unfiltered)) {}

    // The best sharpening and bias for the trial's filter, width and coverage.
    [[nodiscard]] Trial completed(Trial trial) {
        trial.filtering.filter_width = widths.at(trial.width);
        Trial best;
        for (int amount = 0; amount < std::ssize(sharpenings); ++amount) {
            trial.filtering.sharpen = {sharpenings.at(amount)};
            chains_.at(amount) = task_.truth.surface_of(task_.filter(trial.filtering));
            trial.amounts.assign(std::min(chains_.front().levels.size(), levels_tuned_apart), amount);
            trial = with_best_bias(scored(trial));
            best.take_if_better(trial);
        }
        for (int sweep = 0; sweep < 2; ++sweep) {
            for (std::size_t level = 0; level < best.amounts.size(); ++level) {
                walk(best, [&](Trial& next, int way) {
                    next.amounts[level] += way;
                    return next.amounts[level] >= 0 && next.amounts[level] < std::ssize(sharpenings);
                });
            }
            best = with_best_bias(best);
        }
        progress_.advance();
        return best;
    }

    [[nodiscard]] Trial with_best_width(Trial best) {
        for (const int way : {1, -1}) {
            const int start = best.width;
            for (Trial next = best;
                 (next.width += way) >= 0 && next.width < std::ssize(widths) && best.take_if_better(completed(next));) {
                next = best;
            }
            if (best.width != start) {
                break;
            }
        }
        return best;
    }

private:
    [[nodiscard]] Trial scored(Trial trial) const {
        Surface surface = unfiltered_;
        for (std::size_t level = 0; level < chains_.front().levels.size(); ++level) {
            surface.levels.push_back(
                chains_.at(trial.amounts[std::min(level, trial.amounts.size() - 1)]).levels[level]);
        }
        surface.sampler.lod_bias = trial.lod_bias;
        trial.error = scorer_.error(surface);
        progress_.advance(0);
        return trial;
    }

    // Steps one way or the other for as long as that helps. `step` returns whether there was room.
    void walk(Trial& best, const std::function<bool(Trial&, int way)>& step) const {
        for (const int way : {1, -1}) {
            bool moved = false;
            for (Trial next = best; step(next, way) && best.take_if_better(scored(next));) {
                moved = true;
            }
            if (moved) {
                return;
            }
        }
    }

    [[nodiscard]] Trial with_best_bias(Trial best) const {
        constexpr double furthest_bias = 4;
        for (const double stride : {0.25, 0.1, 0.05}) {
            walk(best, [&](Trial& next, int way) {
                next.lod_bias = rounded_bias(next.lod_bias + way * stride);
                return !task_.holds_bias && std::abs(next.lod_bias) <= furthest_bias;
            });
        }
        return best;
    }

    const SearchTask& task_;
    Progress& progress_;
    Scorer scorer_;
    Surface unfiltered_;
    std::array<Surface, sharpenings.size()> chains_;
};

std::vector<double> sharpening_of(const Trial& trial, int skipped_levels) {
    std::vector<double> values(skipped_levels);
    for (const int amount : trial.amounts) {
        values.push_back(sharpenings.at(amount));
    }
    // The last value serves the rest, and none means 0.
    while (!values.empty() && values.back() == (values.size() > 1 ? values[values.size() - 2] : 0)) {
        values.pop_back();
    }
    return values;
}

}  // namespace

double rounded_bias(double bias) {
    return std::round(bias * 20) / 20 + 0.0;
}

Found search(const SearchTask& task, Progress& progress) {
    constexpr std::size_t finalists = 3;
    constexpr std::size_t usual_widths = 3;
    Searcher searcher(task, progress);
    progress.begin("searching", filter_names.size() + finalists * usual_widths + task.coverages.size() - 1);

    std::vector<Trial> trials;
    for (std::size_t filter = 0; filter < filter_names.size(); ++filter) {
        // A stored bias may lie far out, where no step changes anything.
        const double bias =
            task.holds_bias ? task.truth.sampler.lod_bias : (trials.empty() ? 0 : trials.back().lod_bias);
        trials.push_back(searcher.completed(
            {.filtering = {.filter = static_cast<Filter>(filter), .alpha_coverage = task.coverages.front()},
             .lod_bias = bias}));
    }
    std::ranges::stable_sort(trials, {}, &Trial::error);
    Trial best = trials.front();
    for (const Trial& trial : std::span(trials).first(finalists)) {
        best.take_if_better(searcher.with_best_width(trial));
    }
    for (const std::optional<double> coverage : std::span(task.coverages).subspan(1)) {
        Trial other = best;
        other.filtering.alpha_coverage = coverage;
        best.take_if_better(searcher.completed(other));
    }
    best.filtering.sharpen = sharpening_of(best, task.skipped_levels);
    return {best.filtering, best.lod_bias};
}

}  // namespace mipwright
