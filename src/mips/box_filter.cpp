#include "box_filter.h"

#include "base/parallel.h"

#include <algorithm>

namespace mipwright {
namespace {

struct Tap {
    int source = 0;
    int target = 0;
    float weight = 0;
};

// Ordered by target. Positions are whole numbers in units of 1/`to` of a source texel, so overlaps are exact.
std::vector<Tap> box_taps(int from, int to) {
    std::vector<Tap> taps;
    for (int target = 0; target < to; ++target) {
        const int start = target * from;
        const int end = start + from;
        for (int source = start / to; source * to < end; ++source) {
            const int overlap = std::min(end, (source + 1) * to) - std::max(start, source * to);
            taps.push_back({source, target, static_cast<float>(overlap) / static_cast<float>(from)});
        }
    }
    return taps;
}

class Sum {
public:
    void add(const LinearRgba& texel, float weight) {
        add_to(plain_, texel, weight);
        add_to(by_alpha_, texel, weight * texel.a);
    }

    [[nodiscard]] LinearRgba mean(bool weight_by_alpha) const {
        // Where nothing shows, the plain mean keeps the colour that a painter put under the alpha.
        const LinearRgba& sum = weight_by_alpha && by_alpha_.a > 0 ? by_alpha_ : plain_;
        return {sum.r / sum.a, sum.g / sum.a, sum.b / sum.a, by_alpha_.a / plain_.a};
    }

private:
    static void add_to(LinearRgba& sum, const LinearRgba& texel, float weight) {
        sum = {sum.r + weight * texel.r, sum.g + weight * texel.g, sum.b + weight * texel.b, sum.a + weight};
    }

    // In both, `a` is the total of the weights.
    LinearRgba plain_;
    LinearRgba by_alpha_;
};

}  // namespace

void for_each_band(Size size, const std::function<void(int, int)>& work) {
    constexpr int texels_per_band = 1 << 16;
    const int rows = std::max(1, texels_per_band / size.width);
    parallel_for((size.height + rows - 1) / rows, [&](std::size_t band) {
        const int first_row = static_cast<int>(band) * rows;
        work(first_row, std::min(first_row + rows, size.height));
    });
}

LinearImage box_filter(const RowSource& source, Size from, Size to, bool weight_by_alpha, Progress& progress) {
    const std::vector<Tap> across = box_taps(from.width, to.width);
    const std::vector<Tap> down = box_taps(from.height, to.height);
    LinearImage result{to, std::vector<LinearRgba>(to.area())};

    for_each_band(to, [&](int first_row, int end_row) {
        std::vector<LinearRgba> scratch(from.width);
        std::vector<Sum> sums;
        auto row_tap = std::ranges::lower_bound(down, first_row, {}, &Tap::target);
        for (int y = first_row; y < end_row; ++y) {
            sums.assign(to.width, Sum{});
            for (; row_tap != down.end() && row_tap->target == y; ++row_tap) {
                const std::span<const LinearRgba> row = source(row_tap->source, scratch);
                for (const Tap& tap : across) {
                    sums[tap.target].add(row[tap.source], tap.weight * row_tap->weight);
                }
            }
            std::ranges::transform(sums, &result.texels[static_cast<std::size_t>(y) * to.width],
                                   [&](const Sum& sum) { return sum.mean(weight_by_alpha); });
            progress.advance(to.width);
        }
    });
    return result;
}

}  // namespace mipwright
