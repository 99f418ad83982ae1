#include "coverage.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>

namespace mipwright {
namespace {

// A Bayer matrix of any size: unique, with near values far apart.
std::uint32_t dither_order(std::uint32_t x, std::uint32_t y) {
    std::uint32_t order = 0;
    for (int bit = 0; bit < 16; ++bit) {
        order = order << 2U | ((x ^ y) >> bit & 1U) << 1U | (y >> bit & 1U);
    }
    return order;
}

// The bits of floats that are not negative sort as their values do.
std::uint64_t rank_of(float alpha, int x, int y) {
    return std::uint64_t{std::bit_cast<std::uint32_t>(alpha)} << 32U | dither_order(x, y);
}

float alpha_of(std::uint64_t rank) {
    return std::bit_cast<float>(static_cast<std::uint32_t>(rank >> 32U));
}

}  // namespace

CoverageFit::CoverageFit(const LevelPlane& level, double threshold, double share, PixelFormat format) {
    const double codes = max_code(format);
    const double failing_code = std::floor(threshold * codes);
    highest_failing_ = static_cast<float>(failing_code / codes / 2);
    lowest_passing_ = static_cast<float>(((failing_code + 1) / codes + 1) / 2);

    std::vector<std::uint64_t> ranks;
    std::size_t passing = 0;
    for (int y = 0; y < level.size.height; ++y) {
        for (int x = 0; x < level.size.width; ++x) {
            const float alpha = level.row(y)[x];
            passing += alpha * codes >= failing_code + 0.5 ? 1 : 0;
            if (alpha > 0) {
                ranks.push_back(rank_of(alpha, x, y));
            }
        }
    }
    if (share <= 0 || ranks.empty()) {
        return;
    }
    const std::size_t wanted =
        std::min<std::size_t>(std::llround(share * static_cast<double>(level.size.area())), ranks.size());
    fits_already_ = passing == wanted;
    if (wanted == 0) {
        last_passing_rank_ = std::numeric_limits<std::uint64_t>::max();
        pivot_ = alpha_of(std::ranges::max(ranks));
        return;
    }

    const auto last_passing = ranks.begin() + static_cast<std::ptrdiff_t>(wanted - 1);
    std::nth_element(ranks.begin(), last_passing, ranks.end(), std::greater<>());
    last_passing_rank_ = *last_passing;
    const float best_failing = wanted == ranks.size() ? 0 : alpha_of(*std::max_element(last_passing + 1, ranks.end()));
    pivot_ = (alpha_of(last_passing_rank_) + best_failing) / 2;
}

void CoverageFit::apply(std::span<float> row, int y) const {
    if (fits_already_) {
        return;
    }
    for (std::size_t x = 0; x < row.size(); ++x) {
        float& alpha = row[x];
        if (alpha <= 0 || rank_of(alpha, static_cast<int>(x), y) < last_passing_rank_) {
            alpha = highest_failing_ * alpha / pivot_;
        } else if (pivot_ < 1) {
            alpha = std::lerp(lowest_passing_, 1.0F, (alpha - pivot_) / (1 - pivot_));
        }
    }
}

}  // namespace mipwright
