// Rows are pulled through a few levels at once, so that they pass from one to the next within the processor's cache.
// A row is a pure function of its place, so how bands are cut changes no byte.

#include "cascade.h"

#include "base/parallel.h"

#include <algorithm>
#include <deque>
#include <optional>

namespace mipwright {
namespace {

// More would make neighbouring bands repeat too much of each other's work.
constexpr std::size_t levels_per_stage = 3;

struct Level {
    std::size_t index;
    Resampling plain;
    std::optional<Resampling> sharpened;

    [[nodiscard]] std::size_t rows_needed() const { return (sharpened ? *sharpened : plain).down.taps.size(); }
};

struct Stage {
    RowMaker source;
    std::vector<Level> levels;
    const RowSink& sink;
    Progress& progress;
};

// One level within one band, which owns some of its rows and makes the others only to filter the next level.
class BandLevel {
public:
    BandLevel(const Stage& stage, const Level& level, RowCache& above, int first_row, int end_row)
        : stage_(stage), level_(level), above_(above), plain_(level.plain), finished_(level.plain.to.width),
          first_row_(first_row), delivered_(end_row - first_row) {
        if (level.sharpened) {
            sharpened_.emplace(*level.sharpened);
        }
    }

    void make_row(int y, FloatRow& row) {
        plain_.make_row(y, above_, row);
        if (y < first_row_ || y - first_row_ >= std::ssize(delivered_) || delivered_[y - first_row_]) {
            return;
        }
        delivered_[y - first_row_] = true;
        sharpened_ ? sharpened_->make_row(y, above_, finished_) : finished_.copy_from(row);
        stage_.sink(level_.index, y, finished_);
        stage_.progress.advance(row.width());
    }

    // Makes the rows that no later level has asked for, and puts them in `kept` if there is one.
    void finish(RowCache& own, FloatImage* kept) {
        for (int y = first_row_; y - first_row_ < std::ssize(delivered_); ++y) {
            if (kept != nullptr) {
                make_row(y, kept->row(y));
            } else if (!delivered_[y - first_row_]) {
                own.row(y);
            }
        }
    }

private:
    const Stage& stage_;
    const Level& level_;
    RowCache& above_;
    Resampler plain_;
    std::optional<Resampler> sharpened_;
    FloatRow finished_;
    int first_row_;
    std::vector<bool> delivered_;
};

void run_band(const Stage& stage, int band, int band_count, FloatImage& last) {
    std::deque<RowCache> caches;
    std::deque<BandLevel> levels;
    caches.emplace_back(stage.levels.front().plain.from.width, stage.levels.front().rows_needed(), stage.source);
    for (std::size_t index = 0; index < stage.levels.size(); ++index) {
        const Size size = stage.levels[index].plain.to;
        BandLevel& level = levels.emplace_back(stage, stage.levels[index], caches.back(),
                                               size.height * band / band_count, size.height * (band + 1) / band_count);
        const std::size_t capacity = index + 1 < stage.levels.size() ? stage.levels[index + 1].rows_needed() : 1;
        caches.emplace_back(size.width, capacity, [&level](int y, FloatRow& row) { level.make_row(y, row); });
    }
    for (std::size_t index = levels.size(); index-- > 0;) {
        levels[index].finish(caches[index + 1], index + 1 == levels.size() ? &last : nullptr);
    }
}

int band_count_of(const Stage& stage) {
    constexpr int least_rows = 16;
    constexpr std::size_t least_texels = 1 << 17;
    const auto worth = static_cast<int>(stage.levels.front().plain.from.area() / least_texels);
    const int threads = thread_count();
    return std::max(
        1, std::min({threads == 1 ? 1 : 2 * threads, worth, stage.levels.back().plain.to.height / least_rows}));
}

Level level_of(const Cascade& cascade, std::size_t index) {
    const auto step = [&](double sharpen) {
        return Resampling(index == 0 ? cascade.top : cascade.sizes[index - 1], cascade.sizes[index],
                          {cascade.filter, cascade.filter_width, sharpen}, cascade.edges, cascade.weight_by_alpha);
    };
    const double sharpen = cascade.sharpen.empty() ? 0 : cascade.sharpen[std::min(index, cascade.sharpen.size() - 1)];
    return {index, step(0), sharpen > 0 ? std::optional(step(sharpen)) : std::nullopt};
}

}  // namespace

FloatImage::FloatImage(Size size) {
    for (int y = 0; y < size.height; ++y) {
        rows_.emplace_back(size.width);
    }
}

void run_cascade(const Cascade& cascade, const RowSink& sink, Progress& progress) {
    FloatImage above;
    for (std::size_t first = 0; first < cascade.sizes.size(); first += levels_per_stage) {
        Stage stage{first == 0 ? cascade.top_rows : above.reader(), {}, sink, progress};
        for (std::size_t index = first; index < std::min(first + levels_per_stage, cascade.sizes.size()); ++index) {
            stage.levels.push_back(level_of(cascade, index));
        }
        FloatImage last(stage.levels.back().plain.to);
        const int band_count = band_count_of(stage);
        parallel_for(band_count, [&](std::size_t band) { run_band(stage, static_cast<int>(band), band_count, last); });
        above = std::move(last);
    }
}

}  // namespace mipwright
